file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_part(base SOURCES ${sources})
