if(NOT TARGET tecs_input OR NOT TARGET tecs_gfx OR NOT TARGET tecs_tiled)
  return()
endif()
tecs_part(app SOURCES app.c pacer.c stamp.c USES os files input gfx collision tiled)
