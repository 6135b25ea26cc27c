# The C library. For Emscripten it is a module that the npm package wraps.
if(EMSCRIPTEN)
  add_executable(warren_c)
  set_target_properties(warren_c PROPERTIES OUTPUT_NAME warren-core SUFFIX .mjs)
  target_link_options(warren_c PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
                      -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc,_free
                      -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAP32,UTF8ToString,stringToNewUTF8)
  # warren.ts hands the module its WebAssembly, so the module needs neither Node's imports nor its own address. Bundlers
  # stumble over both. Emscripten 4 always uses import.meta.
  target_link_options(warren_c PRIVATE -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
                      $<$<VERSION_LESS:${EMSCRIPTEN_VERSION},4>:-sUSE_ES6_IMPORT_META=0>)
else()
  add_library(warren_c SHARED)
  add_library(warren::c ALIAS warren_c)
  set_target_properties(warren_c PROPERTIES OUTPUT_NAME warren EXPORT_NAME c PDB_NAME warren_c)
endif()
warren_sources(warren_c c)
set_target_properties(warren_c PROPERTIES CXX_VISIBILITY_PRESET hidden EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(warren_c PRIVATE WARREN_BUILDING)
target_include_directories(warren_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
target_link_libraries(warren_c PRIVATE warren_core fmt::fmt-header-only)

if(MINGW)
  set_target_properties(warren_c PROPERTIES PREFIX "")
  target_link_options(warren_c PRIVATE -static)
elseif(APPLE)
  target_link_options(warren_c PRIVATE LINKER:-exported_symbol,_warren_*)
elseif(UNIX AND NOT EMSCRIPTEN)
  target_link_options(warren_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
endif()
