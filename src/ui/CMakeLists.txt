file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(ui SOURCES ${sources} USES input render)
