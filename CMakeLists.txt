cmake_minimum_required(VERSION 3.25)
project(warren VERSION 0.3.0 DESCRIPTION "An editor for procedural dungeon layouts" LANGUAGES C CXX)

option(WARREN_EDITOR "Build the editor and its command line, not just the core library" ${PROJECT_IS_TOP_LEVEL})
option(WARREN_TESTS "Build the tests" OFF)
option(WARREN_BENCH "With the tests, build the benchmark" OFF)
option(WARREN_FUZZ "With the tests and clang, build the fuzzer" OFF)
option(WARREN_WERROR "Treat compiler warnings as errors" OFF)
option(WARREN_UNITY "Compile each folder as one unit, which is several times as quick" ON)

if(WIN32)
  enable_language(RC)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(WARREN_CCACHE ccache)
  if(WARREN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With paths relative to the checkout, every clone shares one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_NOHASHDIR=1 ${WARREN_CCACHE})
  endif()
endif()

# Gives a target the .cpp files under some folders, and the project's warnings.
function(warren_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH parent)
      cmake_path(GET parent FILENAME unit)
      # clang's analyser looks into included .cpp files only if the unit has this word in its name.
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${unit})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARREN_UNITY} UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(MSVC)
    set(options /utf-8 /bigobj /Zc:preprocessor)
  else()
    set(options -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${WARREN_WERROR}>:-Werror>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Without the second, GCC counts on the registers that its own copy of a template leaves alone, though the linker
    # may take another unit's copy.
    list(APPEND options -Wa,-mbig-obj -fno-ipa-ra)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
endfunction()

# For code that spends its time in other libraries: less optimisation, and so a quicker build.
function(warren_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
endfunction()

include(packaging/windows/program.cmake)
include(third_party/core.cmake)
if(WARREN_EDITOR)
  include(third_party/editor.cmake)
  add_subdirectory(ui)
  add_subdirectory(app)
endif()
add_subdirectory(core)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(WARREN_TESTS)
  enable_testing()
  include(third_party/tests.cmake)
  add_subdirectory(tests)
endif()
