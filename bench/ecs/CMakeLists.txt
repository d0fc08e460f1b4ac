add_executable(bench_ecs main.c with_tecs.c with_arrays.c with_floor.c alone.c)
set_target_properties(bench_ecs PROPERTIES CXX_STANDARD 20 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(bench_ecs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_ecs PRIVATE tecs::ecs)

# The same loop can run a third faster or slower depending on where it lands in memory.
target_compile_options(bench_ecs PRIVATE -falign-loops=64)

if(ENTT_DIR)
  target_sources(bench_ecs PRIVATE with_entt.cpp)
  target_include_directories(bench_ecs SYSTEM PRIVATE ${ENTT_DIR}/include)
endif()
if(FLECS_DIR)
  target_sources(bench_ecs PRIVATE with_flecs.c)
  target_include_directories(bench_ecs SYSTEM PRIVATE ${FLECS_DIR})
  target_link_libraries(bench_ecs PRIVATE ${FLECS_DIR}/libflecs.a m)
endif()
