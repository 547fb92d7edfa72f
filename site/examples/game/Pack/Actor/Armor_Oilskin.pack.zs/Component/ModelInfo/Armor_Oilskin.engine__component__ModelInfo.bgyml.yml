FmdbName: Armor_Oilskin
ModelProjectName: Wardrobe
