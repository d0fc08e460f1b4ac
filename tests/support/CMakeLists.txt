# The linker sends the allocations of whatever is linked with this, but not those of shared libraries, through it.
add_library(test_support OBJECT allocations.c)
foreach(function malloc calloc realloc free aligned_alloc strdup strndup)
  target_link_options(test_support INTERFACE LINKER:--wrap=${function})
endforeach()
