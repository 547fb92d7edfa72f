FmdbName: HarbourCat
ModelProjectName: Cats
