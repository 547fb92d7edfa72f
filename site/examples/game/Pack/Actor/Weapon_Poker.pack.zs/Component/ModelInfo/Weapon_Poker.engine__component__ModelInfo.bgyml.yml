FmdbName: Weapon_Poker
ModelProjectName: Fireside
