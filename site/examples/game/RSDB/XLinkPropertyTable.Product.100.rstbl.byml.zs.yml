- __RowId: Work/XLink/PropertyTableParam/Cat.engine__xlink__PropertyTableParam.gyml
  Properties:
    - { PropertyName: IsHungry, PropertyType: Bool }
    - { PropertyName: IsWet, PropertyType: Bool }
    - { PropertyName: Lives, PropertyType: S32, Minimum: 0.0, Maximum: 9.0 }
- __RowId: Work/XLink/PropertyTableParam/Embers.engine__xlink__PropertyTableParam.gyml
  Properties:
    - { PropertyName: Logs, PropertyType: F32, Minimum: 0.0, Maximum: 12.0 }
- __RowId: Work/XLink/PropertyTableParam/Teapot.engine__xlink__PropertyTableParam.gyml
  Properties:
    - { PropertyName: Heat, PropertyType: F32, Minimum: 0.0, Maximum: 120.0 }
- __RowId: Work/XLink/PropertyTableParam/Walker.engine__xlink__PropertyTableParam.gyml
  Properties:
    - { PropertyName: Gait, PropertyType: Enum, EnumParam: { Entries: [Sneak, Trot] } }
    - { PropertyName: Ground, PropertyType: Enum, EnumParam: { Entries: [Planks, Puddle, Sand] } }
