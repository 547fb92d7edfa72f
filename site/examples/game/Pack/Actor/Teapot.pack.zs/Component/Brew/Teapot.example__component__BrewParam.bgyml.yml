$parent: Work/Component/Brew/Crockery.example__component__BrewParam.gyml
Cups: 6
Leaves:
  - { Name: Harbour Grey, Minutes: 3.5 }
  - { Name: Lighthouse Green, Minutes: 2.0 }
Whistles: true
