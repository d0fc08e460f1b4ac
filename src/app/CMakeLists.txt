file(GLOB sources CONFIGURE_DEPENDS *.c)
# Physics and the interface are no parts: a game installs them itself, so that only such a game links them.
tecs_library(app SOURCES ${sources} USES os files physics ui ${TECS_PARTS})

tecs_write_list(parts.inc "PART(@item@)" ${TECS_PARTS})
target_include_directories(tecs_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
