add_library(warren_window STATIC)
warren_sources(warren_window window)
target_link_libraries(warren_window PUBLIC warren_ui warren_glad warren_glfw PRIVATE warren_dialogs PkgConfig::WARREN_glib)
if(WIN32)
  # It includes windows.h, whose macros would break the files after it.
  set_source_files_properties(window/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
warren_optimise_lightly(warren_window)

add_library(warren_commands OBJECT)
warren_sources(warren_commands cli)
target_compile_definitions(warren_commands PRIVATE WARREN_VERSION="${PROJECT_VERSION}")
warren_optimise_lightly(warren_commands)
target_link_libraries(warren_commands PUBLIC warren_window warren_cli11)

add_executable(warren)
target_link_libraries(warren PRIVATE warren_commands)
set_target_properties(warren PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
warren_windows_program(warren)

# This twin is the one to double-click. A program of Windows either always has a console, or no shell waits for it. On
# macOS it is a bundle.
if(WIN32 OR APPLE)
  add_executable(warren-editor WIN32 MACOSX_BUNDLE)
  target_link_libraries(warren-editor PRIVATE warren_commands)
  target_link_options(warren-editor PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
  set_target_properties(warren-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  warren_windows_program(warren-editor)
endif()
if(APPLE)
  set(icon ${PROJECT_SOURCE_DIR}/packaging/macos/warren.icns)
  target_sources(warren-editor PRIVATE ${icon})
  set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
  set_target_properties(warren-editor PROPERTIES OUTPUT_NAME Warren
                        MACOSX_BUNDLE_INFO_PLIST ${PROJECT_BINARY_DIR}/Info.plist)
  configure_file(${PROJECT_SOURCE_DIR}/packaging/macos/Info.plist.in ${PROJECT_BINARY_DIR}/Info.plist @ONLY)
endif()
