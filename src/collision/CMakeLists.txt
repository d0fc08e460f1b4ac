tecs_part(collision SOURCES boundaries.c merge.c outlines.c probe.c scene.c slide.c USES base)
target_link_libraries(tecs_collision PUBLIC m $<TARGET_NAME_IF_EXISTS:tecs_ecs>)
