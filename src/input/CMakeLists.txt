tecs_part(input SOURCES actions.c feed.c input.c names.c read.c saved.c USES ecs)
target_link_libraries(tecs_input PUBLIC m)
