cmake_minimum_required(VERSION 3.25)
project(game CXX)

if(WARREN_GIT)
  include(FetchContent)
  FetchContent_Declare(warren GIT_REPOSITORY ${WARREN_GIT} GIT_TAG ${WARREN_TAG})
  FetchContent_MakeAvailable(warren)
else()
  find_package(warren REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE warren::core)
