# The editor as Linux installs it, and the Debian package, which has the libraries too.
install(TARGETS warren)
install(FILES warren.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES warren.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES warren.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
if(warren_fonts)
  install(FILES ${warren_fonts} DESTINATION ${CMAKE_INSTALL_DATADIR}/warren/fonts)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Generates dungeons from sliders and a seed, lets you edit and playtest them,\nand exports them for game engines, virtual tabletops and print.")
# Linked libraries are found by dpkg-shlibdeps. These are loaded while running.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter, fonts-linuxlibertine, fonts-font-awesome, fonts-droid-fallback")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS tiled)
