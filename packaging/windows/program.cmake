# On Windows, gives a program its icon, version and manifest, and as large a stack as it has on Linux.
function(warren_windows_program target)
  if(NOT WIN32)
    return()
  endif()
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(resources ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
  configure_file(${folder}/warren.rc.in ${resources} @ONLY)
  target_sources(${target} PRIVATE ${resources})
  set_source_files_properties(${resources} PROPERTIES INCLUDE_DIRECTORIES ${folder}
                              OBJECT_DEPENDS "${folder}/warren.ico;${folder}/warren.manifest")
  if(MSVC)
    # The linker would add a second manifest.
    target_link_options(${target} PRIVATE /MANIFEST:NO /STACK:8388608)
  else()
    target_link_options(${target} PRIVATE LINKER:--stack,8388608)
  endif()
endfunction()
