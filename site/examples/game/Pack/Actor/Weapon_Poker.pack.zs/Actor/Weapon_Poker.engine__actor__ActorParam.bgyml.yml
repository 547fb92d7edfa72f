$parent: Work/Actor/Weapon_Base.engine__actor__ActorParam.gyml
Components:
  ELinkRef: ?Component/ELink/Embers.engine__component__ELinkParam.bgyml
  LifeRef: ?Component/LifeParam/Weapon_Poker.game__component__LifeParam.bgyml
  ModelInfoRef: ?Component/ModelInfo/Weapon_Poker.engine__component__ModelInfo.bgyml
  WeaponRef: ?Component/WeaponParam/Weapon_Poker.game__component__WeaponParam.bgyml
  XLinkRef: ?Component/XLink/Embers.engine__component__XLinkParam.bgyml
