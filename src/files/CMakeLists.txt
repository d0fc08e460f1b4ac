tecs_part(root SOURCES path.c root.c USES base PACKAGES libzip)
tecs_part(json SOURCES json.c USES base PACKAGES yajl)
tecs_part(files SOURCES assets.c USES root ecs)
