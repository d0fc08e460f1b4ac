tecs_part(os SOURCES posix.c parallel.c USES base)
