Esets:
  - Lighthouse_Beam
  - Lighthouse_Moths
PtclBin: !!binary QSBzdGFuZC1pbg==
