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
  install(TARGETS warren)
  install(FILES warren.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES warren.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES warren.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)

  if(warren_fonts)
    install(FILES ${warren_fonts} DESTINATION ${CMAKE_INSTALL_DATADIR}/warren/fonts)
  endif()
  if(WIN32)
    install(TARGETS warren-editor)
  endif()

  if(WIN32 OR APPLE)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Warren project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Generates dungeons from sliders and a seed, lets you edit and playtest them,\nand exports them for game engines, virtual tabletops and print.")
  # Linked libraries are found by dpkg-shlibdeps. These are loaded while running.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter, fonts-linuxlibertine, fonts-font-awesome, fonts-droid-fallback")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS tiled)
  include(CPack)
endif()
