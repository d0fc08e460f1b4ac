tecs_library(os SOURCES jobs.c parallel.c posix/files.c posix/folder.c USES base)
