file(GLOB sources CONFIGURE_DEPENDS *.c snapshot/*.c)
tecs_part(ecs SOURCES ${sources} USES base os)
