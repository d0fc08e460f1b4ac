file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(base SOURCES ${sources})
