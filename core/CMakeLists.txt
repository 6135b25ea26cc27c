add_library(warren_core STATIC)
add_library(warren::core ALIAS warren_core)
# It can be linked into an engine's plug-in. Hiding its symbols there also keeps its own calls direct.
set_target_properties(warren_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
warren_sources(warren_core model looks analyze generate explore edit play io)
target_include_directories(warren_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(warren_core PUBLIC cxx_std_20)
target_link_libraries(warren_core PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)

# A target of its own, so that games link no cairo.
if(WARREN_EDITOR)
  add_library(warren_export STATIC)
  warren_sources(warren_export export)
  warren_optimise_lightly(warren_export)
  target_link_libraries(warren_export PUBLIC warren_core
                        PRIVATE fmt::fmt nlohmann_json::nlohmann_json warren_pugixml PkgConfig::WARREN_pango
                                ZLIB::ZLIB warren_zstd)
endif()
