tecs_test(glimmer SOURCES glimmer.c script.c LINKS glimmer_game)
tecs_test(glimmer_slots SOURCES slots.c script.c LINKS glimmer_game)
foreach(name glimmer glimmer_slots)
  target_compile_definitions(test_${name} PRIVATE SAVE_FOLDER="saves_of_${name}")
endforeach()
tecs_test(glimmer_steady SOURCES steady.c LINKS glimmer_game test_support)

add_executable(glimmer_pilot pilot.c)
set_target_properties(glimmer_pilot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(glimmer_pilot PRIVATE TECS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(glimmer_pilot PRIVATE glimmer_game)
target_link_options(glimmer_pilot PRIVATE LINKER:--wrap=tecs_checkpoint_due)
add_custom_target(glimmer_record VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf pilot # a recording holds the saves and settings that it began with
  COMMAND ${CMAKE_COMMAND} -E env XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/pilot
    TECS_HEADLESS=1 TECS_FAST=1 TECS_FRAMES=99999 TECS_RECORD=win.rec
    $<TARGET_FILE:glimmer_pilot>
  COMMAND ${CMAKE_COMMAND} -E copy win.rec ${CMAKE_CURRENT_SOURCE_DIR})
