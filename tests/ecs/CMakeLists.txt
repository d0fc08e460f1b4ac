foreach(name types entities queries phases systems events hierarchy states snapshots updates embedding replug caches batches parallel
    determinism validation pointer_sizes)
  tecs_test(ecs_${name} SOURCES ${name}.c LINKS tecs::ecs)
endforeach()
tecs_test(ecs_starved SOURCES starved.c LINKS tecs::ecs test_support)
tecs_test(ecs_growth SOURCES growth.c LINKS tecs::ecs test_support)
tecs_test(ecs_model SOURCES model.c model_check.c LINKS tecs::ecs)

enable_language(CXX)
tecs_test(ecs_from_cpp SOURCES from_cpp.cpp LINKS tecs::ecs)
set_target_properties(test_ecs_from_cpp PROPERTIES CXX_STANDARD 20)

# All of the ECS goes in, so a use of any library but libc fails to link. Sanitizers bring libraries and a heap of
# their own.
if(NOT TECS_SANITIZE)
  add_executable(ecs_alone alone.c)
  set_target_properties(ecs_alone PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(ecs_alone PRIVATE -Wl,--whole-archive tecs::ecs -Wl,--no-whole-archive)
  add_test(NAME ecs_alone COMMAND ecs_alone)
  tecs_test(ecs_scale SOURCES scale.c LINKS tecs::ecs test_support)
endif()
