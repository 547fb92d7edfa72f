$parent: Work/Component/WeaponParam/Default.game__component__WeaponParam.gyml
BaseAttack: 8
