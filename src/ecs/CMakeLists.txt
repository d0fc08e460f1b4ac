file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
tecs_library(ecs SOURCES ${sources} USES base os)

# Indirect jumps, and pairs of fields written as one vector, both slow the quick paths down.
target_compile_options(tecs_ecs PRIVATE -fno-jump-tables -fno-tree-slp-vectorize)
