Category: MapObject
Components:
  LifeRef: ?Component/LifeParam/Default.game__component__LifeParam.bgyml
