$parent: Work/Actor/Thing.engine__actor__ActorParam.gyml
Category: Enemy
Components:
  ELinkRef: ?Component/ELink/Animal.engine__component__ELinkParam.bgyml
  SLinkRef: ?Component/SLink/Animal.engine__component__SLinkParam.bgyml
  XLinkRef: ?Component/XLink/Animal.engine__component__XLinkParam.bgyml
