BaseAttack: 1
WeaponType: SmallSword
