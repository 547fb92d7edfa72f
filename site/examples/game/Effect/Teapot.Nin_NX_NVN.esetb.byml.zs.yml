Esets:
  - Teapot_Steam
PtclBin: !!binary QSBzdGFuZC1pbg==
