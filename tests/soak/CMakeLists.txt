tecs_test(soak SOURCES soak.c LINKS tecs::app test_support)
add_custom_target(soak COMMAND ${CMAKE_COMMAND} -E env TECS_GL_DEBUG=1 $<TARGET_FILE:test_soak> 60 USES_TERMINAL)
