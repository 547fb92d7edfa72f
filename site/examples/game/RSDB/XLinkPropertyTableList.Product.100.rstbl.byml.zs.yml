- __RowId: Work/XLink/PropertyTableListParam/Animal.engine__xlink__PropertyTableListParam.gyml
  Tables:
    - Work/XLink/PropertyTableParam/Walker.engine__xlink__PropertyTableParam.gyml
    - Work/XLink/PropertyTableParam/Cat.engine__xlink__PropertyTableParam.gyml
- __RowId: Work/XLink/PropertyTableListParam/Embers.engine__xlink__PropertyTableListParam.gyml
  Tables:
    - Work/XLink/PropertyTableParam/Embers.engine__xlink__PropertyTableParam.gyml
- __RowId: Work/XLink/PropertyTableListParam/Teapot.engine__xlink__PropertyTableListParam.gyml
  Tables:
    - Work/XLink/PropertyTableParam/Teapot.engine__xlink__PropertyTableParam.gyml
