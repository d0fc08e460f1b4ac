file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
tecs_library(render SOURCES ${sources} USES animation assets gpu particles)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl)
tecs_embed(tecs_render ${shaders})
