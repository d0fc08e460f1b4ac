tecs_part(collision SOURCES boundaries.c merge.c outlines.c probe.c scene.c slide.c USES ecs)
target_link_libraries(tecs_collision PUBLIC m)
