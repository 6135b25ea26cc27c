add_library(warren_ui STATIC)
warren_sources(warren_ui .)
target_link_libraries(warren_ui PUBLIC warren_export warren_imgui fmt::fmt Threads::Threads PRIVATE Fontconfig::Fontconfig)
set_source_files_properties(dialogs/dialogs.cpp PROPERTIES COMPILE_DEFINITIONS WARREN_VERSION="${PROJECT_VERSION}")
