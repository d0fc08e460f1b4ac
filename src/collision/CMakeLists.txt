tecs_part(collision SOURCES boundaries.c hitgrid.c merge.c outlines.c overlap.c probe.c scene.c slide.c state.c tree.c
  USES ecs)
target_link_libraries(tecs_collision PUBLIC m)
