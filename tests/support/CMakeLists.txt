# The linker sends the allocations of whatever is linked with this, but not those of shared libraries, through it.
add_library(test_support OBJECT allocations.c)
foreach(function malloc calloc realloc aligned_alloc strdup strndup
    tecs_malloc tecs_calloc tecs_realloc tecs_malloc_aligned tecs_strdup tecs_strndup tecs_free)
  target_link_options(test_support INTERFACE LINKER:--wrap=${function})
endforeach()
