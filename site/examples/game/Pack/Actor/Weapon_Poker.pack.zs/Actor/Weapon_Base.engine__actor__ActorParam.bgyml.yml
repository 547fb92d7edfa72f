$parent: Work/Actor/Thing.engine__actor__ActorParam.gyml
Category: Weapon
Components:
  WeaponRef: ?Component/WeaponParam/Default.game__component__WeaponParam.bgyml
