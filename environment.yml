# The dependencies for Linux systems other than Debian 12, but for libspng and TinyGLTF: see
# docs/installing.md.
name: talus
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake >=3.25
  - cxx-compiler
  - ninja
  # talus::world
  - cpp-expected
  - draco
  - fmt
  - fontconfig
  - freetype
  - fribidi
  - geotiff
  - harfbuzz
  - libabseil
  - libhwy
  - libpq
  - libsqlite
  - libtiff >=4.5
  - libzip
  - libdeflate
  - lz4-c
  - meshoptimizer
  - proj
  - tomlplusplus
  - zlib
  - zstd
  # talus::audio
  - libogg
  - libsndfile
  - libvorbis
  - openal-soft
  # talus::net
  - asio
  - openssl
  # talus::render and talus::app. Later versions of ImGui take their input in another way.
  - epoxy
  - glfw
  - glm
  - imgui 1.90.*
  - libegl-devel
  - libgl-devel
  # The programs, tests and examples
  - cli11
  - gmock
  - gtest
  - nlohmann_json
  - sdl2
