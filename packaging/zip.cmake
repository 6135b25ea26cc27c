# The zip for Windows or macOS: the editor and all that it needs, and none of the libraries for games.
# The icons of both are warren.svg, rendered by rsvg-convert and packed by icotool and png2icns.
set(CPACK_GENERATOR ZIP)
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};warren;editor;/")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)

# Where the libraries are installed. vcpkg lists the root and its debug builds too.
set(prefixes ${CMAKE_PREFIX_PATH})
list(FILTER prefixes EXCLUDE REGEX "^/$|/debug$")

if(NOT warren_fonts)
  install(CODE [[if(CMAKE_INSTALL_COMPONENT STREQUAL "editor")
                   message(FATAL_ERROR "The editor is not packed without its fonts. See docs/building.md.")
                 endif()]])
endif()

if(WIN32)
  set(resources .)
  install(TARGETS warren warren-editor DESTINATION .)
  install(FILES "windows/Read me.txt" DESTINATION .)
  include(windows/libraries.cmake)
else()
  set(resources Warren.app/Contents/Resources)
  install(TARGETS warren-editor BUNDLE DESTINATION .)
endif()

install(DIRECTORY ${PROJECT_BINARY_DIR}/fonts DESTINATION ${resources} PATTERN *.txt EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${resources} REGEX "/examples/(game|web)$" EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${resources}
        REGEX "/(architecture|building|performance)\\.md$|\\.gif$" EXCLUDE)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${resources}/licences RENAME warren.txt)
install(FILES "About these licences.txt" DESTINATION ${resources}/licences)
file(GLOB font_licences ${PROJECT_BINARY_DIR}/fonts/*.txt)
install(FILES ${font_licences} DESTINATION ${resources}/licences)
# vcpkg keeps each library's licence as share/NAME/copyright. Its tools and the tests' library are not in the zip.
list(TRANSFORM prefixes APPEND /share/*/copyright OUTPUT_VARIABLE patterns)
file(GLOB licences ${patterns})
list(FILTER licences EXCLUDE REGEX "/(vcpkg-[^/]*|pkgconf|gperf|catch2)/copyright$")
foreach(licence IN LISTS licences)
  cmake_path(GET licence PARENT_PATH library)
  cmake_path(GET library FILENAME library)
  install(FILES ${licence} DESTINATION ${resources}/licences RENAME ${library}.txt)
endforeach()

if(APPLE)
  # Last, since a signature covers every file. Without one, macOS calls a downloaded program damaged.
  install(CODE [[execute_process(COMMAND codesign --force --sign - "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/Warren.app"
                                 COMMAND_ERROR_IS_FATAL ANY)]])
endif()
