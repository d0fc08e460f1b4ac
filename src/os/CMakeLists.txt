tecs_part(os SOURCES jobs.c parallel.c posix.c USES base)
