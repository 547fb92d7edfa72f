Actors:
  - Gyaml: Lighthouse
    Hash: !ul 1001
    Translate: [40.0, 6.0, -25.0]
  - Gyaml: HarbourCat
    Hash: !ul 1002
    Translate: [3.5, 0.0, 8.0]
  - Gyaml: Teapot
    Hash: !ul 1003
    Translate: [0.0, 1.0, 0.0]
  - Gyaml: Teacup
    Hash: !ul 1004
    Translate: [0.25, 1.0, 0.0]
  - Gyaml: Teacup
    Hash: !ul 1005
    Translate: [-0.25, 1.0, 0.0]
  - Gyaml: Weapon_Poker
    Hash: !ul 1006
    Translate: [2.0, 0.0, -1.5]
