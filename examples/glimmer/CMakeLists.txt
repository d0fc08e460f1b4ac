# The game is an ordinary project, for `tecs run` and `tecs dev`. This file is for `make demo` and the tests.
file(GLOB sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX /main\\.c$)
add_library(glimmer_game OBJECT ${sources})
target_include_directories(glimmer_game PUBLIC src)
target_link_libraries(glimmer_game PUBLIC tecs::native)

add_executable(glimmer src/main.c)
target_link_libraries(glimmer PRIVATE glimmer_game)

# A game finds its assets beside its executable.
set_target_properties(glimmer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/assets ${CMAKE_CURRENT_BINARY_DIR}/assets SYMBOLIC)
