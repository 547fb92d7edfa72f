FmdbName: Teacup
ModelProjectName: Crockery
