tecs_library(root SOURCES path.c root.c zip_reader.c USES base os PACKAGES minizip)
tecs_library(json SOURCES json.c USES base PACKAGES yajl)
tecs_library(files SOURCES assets.c USES root ecs)
