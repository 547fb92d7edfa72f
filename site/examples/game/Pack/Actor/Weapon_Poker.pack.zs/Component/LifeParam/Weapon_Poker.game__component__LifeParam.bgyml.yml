$parent: Work/Component/LifeParam/Default.game__component__LifeParam.gyml
LifeParameters: Work/Life/LifeParameters/Weapon_Poker.game__life__LifeParameters.gyml
