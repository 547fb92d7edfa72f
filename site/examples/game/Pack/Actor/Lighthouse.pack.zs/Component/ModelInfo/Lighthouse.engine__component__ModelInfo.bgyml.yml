FmdbName: Lighthouse
ModelProjectName: Harbour
