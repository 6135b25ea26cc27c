find_package(Threads REQUIRED)

add_library(warren_authoring STATIC)
warren_sources(warren_authoring looks document edit explore deck playtest tiles)
target_link_libraries(warren_authoring PUBLIC warren_core PRIVATE fmt::fmt Threads::Threads)

# A target of its own, so that the tests of all else need neither cairo nor Graphviz.
if(WARREN_EDITOR)
  add_library(warren_export STATIC)
  warren_sources(warren_export export flow art fonts)
  warren_optimise_lightly(warren_export)
  target_link_libraries(warren_export PUBLIC warren_authoring
                        PRIVATE fmt::fmt nlohmann_json::nlohmann_json warren_pugixml PkgConfig::WARREN_pango
                                PkgConfig::WARREN_cgraph Fontconfig::Fontconfig LibXml2::LibXml2 PNG::PNG ZLIB::ZLIB
                                warren_zstd)
endif()
