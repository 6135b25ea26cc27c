add_executable(warren)
warren_sources(warren .)
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_DEFINITIONS WARREN_VERSION="${PROJECT_VERSION}"
                            COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_target_properties(warren PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(warren PRIVATE warren_ui warren_glad glfw CLI11::CLI11)
