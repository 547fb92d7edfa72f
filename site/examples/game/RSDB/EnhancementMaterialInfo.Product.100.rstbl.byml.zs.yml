- __RowId: Work/Actor/Armor_Oilskin.engine__actor__ActorParam.gyml
  Items:
    - { Actor: Work/Actor/Teacup.engine__actor__ActorParam.gyml, Number: 3 }
  Price: 10
