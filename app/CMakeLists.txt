add_library(warren_window STATIC)
warren_sources(warren_window window)
target_link_libraries(warren_window PUBLIC warren_ui warren_glad warren_glfw)

add_executable(warren)
warren_sources(warren cli)
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_DEFINITIONS WARREN_VERSION="${PROJECT_VERSION}")
set_target_properties(warren PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(warren PRIVATE warren_window warren_cli11)
