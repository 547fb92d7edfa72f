Esets:
  - Bonfire_Flames
  - Bonfire_Spark
PtclBin: !!binary QSBzdGFuZC1pbg==
