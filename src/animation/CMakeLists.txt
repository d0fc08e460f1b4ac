file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(animation SOURCES ${sources} USES assets)
