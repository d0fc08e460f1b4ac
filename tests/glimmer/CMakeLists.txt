tecs_test(glimmer SOURCES glimmer.c LINKS glimmer_game)
tecs_test(glimmer_steady SOURCES steady.c LINKS glimmer_game test_support)

add_executable(glimmer_pilot pilot.c)
set_target_properties(glimmer_pilot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(glimmer_pilot PRIVATE TECS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(glimmer_pilot PRIVATE glimmer_game)
add_custom_target(glimmer_record VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env TECS_HEADLESS=1 TECS_FAST=1 TECS_FRAMES=99999 TECS_RECORD=win.rec
    $<TARGET_FILE:glimmer_pilot>
  COMMAND ${CMAKE_COMMAND} -E copy win.rec ${CMAKE_CURRENT_SOURCE_DIR})
