file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(navigation SOURCES ${sources} USES tiled)
