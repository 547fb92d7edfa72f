Category: Item
Components:
  BrewRef: ?Component/Brew/Crockery.example__component__BrewParam.bgyml
