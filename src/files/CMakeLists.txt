tecs_library(root SOURCES path.c root.c USES base PACKAGES libzip)
tecs_library(json SOURCES json.c USES base PACKAGES yajl)
tecs_library(files SOURCES assets.c USES root ecs)
