file(GLOB sources CONFIGURE_DEPENDS *.c)
# Physics is no part: a game installs it itself, so that only such a game links it.
tecs_library(app SOURCES ${sources} USES os files physics ${TECS_PARTS})

tecs_write_list(parts.inc "PART(@item@)" ${TECS_PARTS})
target_include_directories(tecs_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
