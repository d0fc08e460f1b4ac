file(GLOB sources CONFIGURE_DEPENDS *.c snapshot/*.c reload/*.c)
tecs_part(ecs SOURCES ${sources} USES base os)
