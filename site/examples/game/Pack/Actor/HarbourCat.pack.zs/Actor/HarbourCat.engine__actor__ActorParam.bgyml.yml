$parent: Work/Actor/Animal.engine__actor__ActorParam.gyml
Components:
  EnemyCommonRef: ?Component/EnemyCommonParam/HarbourCat.game__component__EnemyCommonParam.bgyml
  ModelInfoRef: ?Component/ModelInfo/HarbourCat.engine__component__ModelInfo.bgyml
