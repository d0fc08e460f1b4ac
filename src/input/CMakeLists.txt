file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_part(input SOURCES ${sources} USES ecs)
target_link_libraries(tecs_input PUBLIC m)
