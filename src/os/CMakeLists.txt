tecs_part(os SOURCES posix.c USES base)
