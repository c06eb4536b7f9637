# What the libraries, the program and the tests need, from conda-forge. Where there is no apt, ./dev installs these
# itself.
name: tierline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ccache
  - cmake >=3.25
  - cxx-compiler
  - ninja
  # tierline::cpu
  - libhwy
  # tierline::sdl
  - sdl3
  # tierline::sdl_gpu
  - glslang
  # tierline::formats
  - fast_float
  - libpng
  - nlohmann_json
  - pugixml
  - zlib
  # What tierline::formats can do without
  - freetype
  - giflib
  - harfbuzz
  - icu
  - libiconv
  - libjpeg-turbo
  - libwebp-base
  - pcre2
  - zstd
  # The program
  - cli11
  - fmt
  - imgui
  # The tests
  - gtest
  - pixman
  - rapidcheck
