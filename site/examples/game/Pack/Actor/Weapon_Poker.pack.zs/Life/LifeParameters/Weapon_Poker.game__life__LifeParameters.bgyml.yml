MaxLife: 20
