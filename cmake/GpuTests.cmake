# Builds the rendering tests and benchmarks so that they run on another machine. See tools/gpu-tests.
if(NOT TECS_BENCH)
  add_subdirectory(bench/render)
endif()
get_property(programs DIRECTORY tests/gfx PROPERTY BUILDSYSTEM_TARGETS)
list(APPEND programs tiled_support test_tiled_drawing bench_render)
list(REMOVE_ITEM programs test_gfx_shaders) # which draws nothing, and needs glslang

# The programs have paths compiled in, and some change their folder. So the paths start at /dev/fd/9, which the script
# that runs them opens on its copy of the files.
set(files "")
foreach(program IN LISTS programs)
  get_property(definitions TARGET ${program} PROPERTY COMPILE_DEFINITIONS)
  string(REGEX MATCHALL "/usr/share/fonts/[^\"]*" fonts "${definitions}")
  list(APPEND files ${fonts})
  foreach(property COMPILE_DEFINITIONS INTERFACE_COMPILE_DEFINITIONS)
    get_property(definitions TARGET ${program} PROPERTY ${property})
    string(REPLACE "${PROJECT_BINARY_DIR}" /dev/fd/9/build definitions "${definitions}")
    string(REPLACE "${PROJECT_SOURCE_DIR}" /dev/fd/9/source definitions "${definitions}")
    string(REPLACE /usr/share/fonts /dev/fd/9/usr/share/fonts definitions "${definitions}")
    set_property(TARGET ${program} PROPERTY ${property} ${definitions})
  endforeach()
  get_property(type TARGET ${program} PROPERTY TYPE)
  if(type STREQUAL EXECUTABLE)
    list(APPEND files $<TARGET_FILE:${program}>)
  endif()
endforeach()

add_custom_target(gpu_tests VERBATIM USES_TERMINAL WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND tools/gpu-tests/pack ${PROJECT_BINARY_DIR} ${TECS_GPU_TESTS} ${files})
add_dependencies(gpu_tests ${programs} tecs_lua glimmer)
