Esets:
  - Cat_Droplets
  - Cat_Dust
PtclBin: !!binary QSBzdGFuZC1pbg==
