$parent: Work/Actor/Crockery.engine__actor__ActorParam.gyml
Components:
  ModelInfoRef: ?Component/ModelInfo/Teacup.engine__component__ModelInfo.bgyml
