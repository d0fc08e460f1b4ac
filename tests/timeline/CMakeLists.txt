tecs_test(timeline_history SOURCES history.c LINKS tecs::devtools_ingame)
foreach(language c lua)
  tecs_script_test(timeline_${language} games.lua LANGUAGE_UNDER_TEST=${language})
endforeach()
