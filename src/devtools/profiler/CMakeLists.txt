# The tracer of `tecs run --profile`, which links it into a C game, or has its hook in LÖVE load it.
tecs_library(profiler SOURCES linked.c profiler.c trace_file.c USES os)
tecs_hook_module(tecs_love_profiler profiler profiler.c trace_file.c ../../os/posix/files.c ../../os/posix/process.c
  ../../os/status.c)
