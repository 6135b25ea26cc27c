find_package(Threads REQUIRED)
add_executable(c_tests c_test.c)
set_target_properties(c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_tests PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${WARREN_WERROR}>:-Werror>)
target_link_libraries(c_tests PRIVATE warren::c Threads::Threads)
add_test(NAME "c: The C library gives the pinned levels, refuses bad input, and serves many threads"
         COMMAND c_tests ${CMAKE_CURRENT_SOURCE_DIR}/../saved/games)
