file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
tecs_part(gpu SOURCES ${sources} USES base PACKAGES epoxy)
