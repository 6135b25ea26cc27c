# What Warren builds and tests with, on a Linux that has no apt. scripts/run and scripts/test make this environment.
name: warren
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - ccache
  - pkg-config
  - fmt
  - nlohmann_json
  - utfcpp
  - fast_float
  - cli11
  - imgui
  - glfw
  - glad
  - pango
  - cairo
  - fontconfig
  - libpng
  - pugixml
  - graphviz
  - libxml2-devel
  - zlib
  - cmark-gfm
  - zstd
  - font-inter
  - fonticon-fontawesome6
  # Headers that the packages above ask for and do not bring.
  - expat
  - glib
  - libgl-devel
  - libvulkan-headers
  - xorg-xorgproto
  # For the tests.
  - catch2
  - jsonschema
  - poppler
  - assimp
  - xdotool
