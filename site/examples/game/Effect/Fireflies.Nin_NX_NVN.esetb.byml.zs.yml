Esets:
  - Firefly
PtclBin: !!binary QSBzdGFuZC1pbg==
