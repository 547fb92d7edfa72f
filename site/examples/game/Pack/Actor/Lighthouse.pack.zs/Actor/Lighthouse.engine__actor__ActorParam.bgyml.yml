$parent: Work/Actor/Thing.engine__actor__ActorParam.gyml
Components:
  ELinkRef: ?Component/ELink/Lighthouse.engine__component__ELinkParam.bgyml
  ModelInfoRef: ?Component/ModelInfo/Lighthouse.engine__component__ModelInfo.bgyml
  SLinkRef: ?Component/SLink/Lighthouse.engine__component__SLinkParam.bgyml
