add_library(bench_contest STATIC contest.c game_world.c)
target_include_directories(bench_contest PUBLIC ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_contest PUBLIC tecs::native PRIVATE PkgConfig::sdl2)

# bench_contest(GROUP file...)
# Defines the program bench_GROUP, with the folder's with_entt.cpp and with_flecs.c where those peers are there.
function(bench_contest group)
  set(target bench_${group})
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20)
  target_link_libraries(${target} PRIVATE bench_contest m)

  # The same loop can run a third faster or slower depending on where it lands in memory.
  target_compile_options(${target} PRIVATE -falign-loops=64 $<$<COMPILE_LANGUAGE:CXX>:-g1>)

  if(ENTT_DIR)
    target_sources(${target} PRIVATE with_entt.cpp)
    target_include_directories(${target} SYSTEM PRIVATE ${ENTT_DIR}/include)
  endif()
  if(FLECS_DIR)
    target_sources(${target} PRIVATE with_flecs.c)
    target_include_directories(${target} SYSTEM PRIVATE ${FLECS_DIR})
    target_link_libraries(${target} PRIVATE ${FLECS_DIR}/libflecs.a)
  endif()
endfunction()
