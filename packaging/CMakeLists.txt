include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warren)
install(TARGETS warren_core warren_c EXPORT warren INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/include/warren TYPE INCLUDE)
install(EXPORT warren NAMESPACE warren:: FILE warren-targets.cmake DESTINATION ${config_folder})
# A program written against one release works with every later one.
write_basic_package_version_file(warren-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES warren-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/warren-config-version.cmake
        DESTINATION ${config_folder})
# Its paths start from its own folder, so that it holds wherever it is installed.
cmake_path(SET pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pkgconfig_folder} OUTPUT_VARIABLE to_headers)
configure_file(warren.pc.in warren.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warren.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/core/bindings/csharp/Warren.cs DESTINATION ${CMAKE_INSTALL_DATADIR}/warren)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

if(WARREN_EDITOR)
  # The scripts build the editor's target alone, and an install after them needs the C library too.
  add_dependencies(warren warren_c)
  set(CPACK_PACKAGE_CONTACT "The Warren project")
  set(CPACK_STRIP_FILES ON)
  if(WIN32 OR APPLE)
    include(zip.cmake)
  else()
    include(debian.cmake)
  endif()
  include(CPack)
endif()
