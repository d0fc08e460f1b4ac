tecs_part(os SOURCES parallel.c posix.c USES base)
