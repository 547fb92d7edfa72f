$parent: Work/Actor/Crockery.engine__actor__ActorParam.gyml
Components:
  BrewRef: ?Component/Brew/Teapot.example__component__BrewParam.bgyml
  ELinkRef: ?Component/ELink/Teapot.engine__component__ELinkParam.bgyml
  SLinkRef: ?Component/SLink/Teapot.engine__component__SLinkParam.bgyml
  XLinkRef: ?Component/XLink/Teapot.engine__component__XLinkParam.bgyml
