tecs_part(root SOURCES path.c root.c USES base PACKAGES libzip)
tecs_part(files SOURCES assets.c USES root)
target_link_libraries(tecs_files PUBLIC $<TARGET_NAME_IF_EXISTS:tecs_ecs>)
