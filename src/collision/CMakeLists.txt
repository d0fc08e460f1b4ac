file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(collision SOURCES ${sources} USES ecs)
target_link_libraries(tecs_collision PUBLIC m)
