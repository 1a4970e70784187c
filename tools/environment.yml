# Pinhole's compilers and libraries from conda-forge, for a system that has no apt. See docs/building.md.
name: pinhole
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  # pinhole::core
  - libhwy
  - tbb-devel
  # pinhole::io. conda-forge has no stb.
  - fmt
  - tomlplusplus
  - isa-l
  - libpng
  - zlib
  - libjpeg-turbo
  - libwebp-base
  - libzip
  - expat
  - fast_float
  - nlohmann_json
  - draco
  - meshoptimizer
  - assimp
  # The programs and the tests
  - cli11
  - sdl2
  - imgui
  - font-ttf-dejavu-sans-mono
  - doctest
