tecs_test(soak SOURCES soak.c ../support/fair.c LINKS tecs::app tecs_physics tecs_ui test_support)
add_custom_target(soak COMMAND ${CMAKE_COMMAND} -E env TECS_GL_DEBUG=1 $<TARGET_FILE:test_soak> 60 USES_TERMINAL)
tecs_test(soak_scarcity SOURCES scarcity.c ../support/fair.c LINKS tecs::app tecs_physics tecs_ui test_support)
