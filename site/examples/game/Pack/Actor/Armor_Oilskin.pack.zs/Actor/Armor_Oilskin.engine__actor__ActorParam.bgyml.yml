$parent: Work/Actor/Thing.engine__actor__ActorParam.gyml
Category: Armor
Components:
  ArmorRef: ?Component/ArmorParam/Armor_Oilskin.game__component__ArmorParam.bgyml
  ModelInfoRef: ?Component/ModelInfo/Armor_Oilskin.engine__component__ModelInfo.bgyml
