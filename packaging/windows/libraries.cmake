# Puts the DLLs that the program needs beside it: its libraries', and the compiler's own.
list(TRANSFORM prefixes APPEND /bin OUTPUT_VARIABLE dll_folders)

if(MSVC)
  set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
  include(InstallRequiredSystemLibraries)
else()
  # mingw-w64 keeps its DLLs beside the compiler on Windows, and among its libraries elsewhere.
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  list(APPEND dll_folders ${compiler_folder} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
  install(CODE "set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
                set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
                set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND \"${CMAKE_OBJDUMP}\")")
endif()

# install(RUNTIME_DEPENDENCY_SET) would do this, but refuses to in a cross build. What is not found is Windows' own.
install(CODE "set(dll_folders \"${dll_folders}\")")
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "$<TARGET_FILE:warren>" DIRECTORIES ${dll_folders}
       RESOLVED_DEPENDENCIES_VAR dlls UNRESOLVED_DEPENDENCIES_VAR of_windows
       PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-" POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]")
  file(INSTALL ${dlls} DESTINATION "${CMAKE_INSTALL_PREFIX}")
]])
