# Tests spend their time in the libraries, so their own code is compiled for a quick build.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-O0>)

add_library(warren_test_support STATIC)
warren_sources(warren_test_support support)
target_link_libraries(warren_test_support PUBLIC warren_authoring ${warren_fmt} Catch2::Catch2WithMain)
if(NOT MSVC)
  set_source_files_properties(support/soundness.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

# conda-forge has no Xvfb, no Tiled and no small font for Chinese. Elsewhere, a test that lacks one fails.
if(DEFINED ENV{WARREN_SKIP_MISSING})
  set(skipping SKIP_REGULAR_EXPRESSION This.test.needs)
endif()

function(warren_tests folder)
  add_executable(${folder}_tests)
  warren_sources(${folder}_tests ${folder})
  target_link_libraries(${folder}_tests PRIVATE warren_test_support ${ARGN})
  warren_windows_program(${folder}_tests)
  catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: " PROPERTIES TIMEOUT 600 ${skipping})
endfunction()

warren_tests(core)
target_compile_definitions(core_tests PRIVATE WARREN_SOURCE="${PROJECT_SOURCE_DIR}")

if(NOT MSVC)
  add_subdirectory(c)
endif()

# Built here as well, so that the examples get the project's warnings and checks.
add_library(warren_unlinked OBJECT)
warren_sources(warren_unlinked ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(warren_unlinked PRIVATE warren_core)

if(WARREN_EDITOR AND LINUX)
  add_library(warren_fuzzing OBJECT)
  warren_sources(warren_fuzzing fuzz)
  target_link_libraries(warren_fuzzing PUBLIC warren_test_support warren_formats warren_c)
endif()

if(WARREN_FUZZ)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE warren_fuzzing -fsanitize=fuzzer)
endif()

if(WARREN_EDITOR)
  warren_tests(ui warren_ui)
  foreach(folder examples docs)
    # On Windows a link takes a privilege.
    if(CMAKE_HOST_WIN32)
      file(COPY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
    else()
      file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder} SYMBOLIC)
    endif()
  endforeach()
  target_compile_definitions(ui_tests PRIVATE WARREN_SOURCE="${PROJECT_SOURCE_DIR}")
endif()

# These run the program among Linux's tools.
if(WARREN_EDITOR AND LINUX)
  warren_tests(cli warren_fuzzing PkgConfig::WARREN_pango)
  add_dependencies(cli_tests warren)
  target_compile_definitions(cli_tests PRIVATE WARREN_PROGRAM="$<TARGET_FILE:warren>"
                             WARREN_SOURCE="${PROJECT_SOURCE_DIR}" WARREN_BUILD="${PROJECT_BINARY_DIR}")
endif()

if(WARREN_EDITOR AND WARREN_BENCH)
  add_executable(bench)
  warren_sources(bench bench)
  # Its own copy: the linker would give core the unoptimised templates of the tests' one.
  target_sources(bench PRIVATE support/fixtures.cpp support/nudging.cpp)
  target_compile_options(bench PRIVATE -O2)
  target_link_libraries(bench PRIVATE warren_window warren_formats warren_c warren_tcod)
  add_dependencies(bench warren)
  target_compile_definitions(bench PRIVATE WARREN_PROGRAM="$<TARGET_FILE:warren>"
                             WARREN_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
