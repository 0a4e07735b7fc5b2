name: talus
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - cpp-expected
  - fmt
  - libabseil
  - libhwy
  - libsqlite
  - libtiff >=4.5
  - nlohmann_json
  - tomlplusplus
  - zlib
  - zstd
  - epoxy
  - glfw
  - glm
  - imgui 1.90.*
  - libegl-devel
  - libgl-devel
  - cli11
  - gmock
  - gtest
  - openssl
