# Core and its tests for another toolchain, which can use the system's headers but none of its compiled libraries.
cmake_minimum_required(VERSION 3.25)
project(warren_ports CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

include(${root}/third_party/headers_only.cmake)
set(WARREN_AUTHORING ON)
add_subdirectory(${root} warren)
target_include_directories(warren_authoring PUBLIC ${root})

file(CONFIGURE OUTPUT main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
file(GLOB sources CONFIGURE_DEPENDS ${root}/tests/core/*.cpp ${root}/tests/support/*.cpp)
add_executable(core_tests ${sources} ${PROJECT_BINARY_DIR}/main.cpp)
target_compile_options(core_tests PRIVATE -O0)
target_compile_definitions(core_tests PRIVATE WARREN_SOURCE="${root}")
target_link_libraries(core_tests PRIVATE warren_authoring)

if(WIN32)
  add_executable(host_test windows/host_test.cpp)
  target_link_libraries(host_test PRIVATE warren_authoring)
endif()
