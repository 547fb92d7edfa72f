UserName: HarbourCat
