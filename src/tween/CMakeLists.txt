file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(tween SOURCES ${sources} USES ecs)
