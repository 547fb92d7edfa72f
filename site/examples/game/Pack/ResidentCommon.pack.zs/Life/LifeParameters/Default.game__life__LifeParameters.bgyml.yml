MaxLife: 1
