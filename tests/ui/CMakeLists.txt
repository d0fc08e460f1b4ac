add_library(ui_player STATIC player.c)
target_include_directories(ui_player PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ui_player PUBLIC gfx_fixture tecs::ui)

foreach(suite controls drawing layout settings)
  tecs_test(ui_${suite} SOURCES ${suite}.c LINKS ui_player test_support)
endforeach()
tecs_test_again(ui_drawing es3)
tecs_script_test(ui_games games.lua)
