# The library that games link.
add_library(warren_core STATIC)
add_library(warren::core ALIAS warren_core)
# It can be linked into an engine's plug-in. Hiding its symbols there also keeps its own calls direct.
set_target_properties(warren_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
warren_sources(warren_core base system geometry params model templates routing packing solver analyze furnish stock flow generate tiles
               floors io)
target_include_directories(warren_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(warren_core PUBLIC cxx_std_20)
# fmt is compiled in, so that the C library needs no other.
target_link_libraries(warren_core PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>
                                          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                          $<BUILD_INTERFACE:utf8::cpp> $<BUILD_INTERFACE:FastFloat::fast_float>)

# A game reads its file once, and seldom changes a saved level or explains a refusal. In a download that code had
# better be small than fast.
if(EMSCRIPTEN)
  file(GLOB run_once io/*.cpp system/*.cpp params/*.cpp floors/prepared.cpp floors/remake.cpp floors/refresh.cpp floors/settings.cpp
       flow/built_in_flows.cpp flow/built_in_patterns.cpp flow/flow_problems.cpp analyze/brief.cpp generate/refusals/*.cpp generate/catalog.cpp
       generate/in_place.cpp generate/regenerate.cpp templates/built_in_templates.cpp
       furnish/built_in_furnishing.cpp furnish/catalog.cpp generate/refurnish.cpp stock/built_in_stock.cpp
       stock/cells.cpp stock/spending.cpp)
  set_source_files_properties(${run_once} PROPERTIES COMPILE_OPTIONS -Oz)
  # And here it spends half its time.
  file(GLOB for_every_tile tiles/layers.cpp model/tile_grid.cpp model/owner_grid.cpp geometry/grid.cpp)
  set_source_files_properties(${for_every_tile} PROPERTIES COMPILE_OPTIONS -O2)
endif()

add_subdirectory(bindings)

# The rest of core is the editor's, and games never link it.
if(WARREN_EDITOR OR WARREN_TESTS OR WARREN_AUTHORING)
  find_package(Threads REQUIRED)
  add_library(warren_authoring STATIC)
  warren_sources(warren_authoring edit document explore odds looks sheets playtest)
  target_link_libraries(warren_authoring PUBLIC warren_core PRIVATE ${warren_fmt} Threads::Threads)
endif()

# A target of its own, so that the tests of all else need neither cairo nor Graphviz.
if(WARREN_EDITOR)
  add_library(warren_formats STATIC)
  warren_sources(warren_formats fonts formats)
  warren_optimise_lightly(warren_formats)
  target_link_libraries(warren_formats PUBLIC warren_authoring
                        PRIVATE ${warren_fmt} nlohmann_json::nlohmann_json warren_pugixml PkgConfig::WARREN_pango
                                PkgConfig::WARREN_cgraph Fontconfig::Fontconfig LibXml2::LibXml2 PNG::PNG ZLIB::ZLIB
                                warren_zstd warren_csv warren_cmark)
endif()
