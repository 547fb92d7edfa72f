DefeatedNumGameDataHash: !u 0xc44eb5c7 # DefeatedEnemyNum.HarbourCat
EnemyRank: Junior
GuardJustCountHash: !u 0xd36c8864 # EnemyBattleData.HarbourCat.GuardJustCount
HeadShotCountHash: !u 0x9a6416c1 # EnemyBattleData.HarbourCat.HeadShotCount
