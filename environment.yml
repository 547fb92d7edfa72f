channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - clang-tools=21.1.8
  - cmake=4.4.4
  - ninja=1.13.2
  - nodejs=24.16.0
  - fmt=12.2.0
  - catch2=3.16.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - unordered_dense=4.8.1
  - fast_float=8.1.0
  - yaml=0.2.5
  - time=1.10
  - shellcheck=0.11.0
