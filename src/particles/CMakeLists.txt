file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(particles SOURCES ${sources} USES assets)
