file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
tecs_library(ecs SOURCES ${sources} USES base os)

# One description of each public type. A game links only those of the headers whose parts it uses.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.h)
foreach(header IN LISTS headers)
  string(MAKE_C_IDENTIFIER ${header} name)
  configure_file(types/describe_header.c.in descriptions/${name}.c @ONLY)
  target_sources(tecs_ecs PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/descriptions/${name}.c)
endforeach()

# Indirect jumps, and pairs of fields written as one vector, both slow the quick paths down.
target_compile_options(tecs_ecs PRIVATE -fno-jump-tables -fno-tree-slp-vectorize)
