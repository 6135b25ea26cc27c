include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Threads)  # programs written against 0.1 may count on its target
include(${CMAKE_CURRENT_LIST_DIR}/warren-targets.cmake)
