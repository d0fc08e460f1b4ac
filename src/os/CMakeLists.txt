tecs_part(os SOURCES folder.c jobs.c parallel.c posix.c USES base)
