Esets:
  - Bubble_Fish
  - Bubble_Question
  - Firework_Chrysanthemum
  - Firework_Willow
  - Pier_FloatingHat
  - Pier_Glow
  - Sea_Glitter
  - Sea_Spray
PtclBin: !!binary QSBzdGFuZC1pbg==
