file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(input SOURCES ${sources} USES assets)
target_link_libraries(tecs_input PUBLIC m)
