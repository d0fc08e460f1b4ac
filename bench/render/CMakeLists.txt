add_executable(bench_render duel.c lights.c loads.c main.c maps.c particles.c scenes.c sprites.c tiles.c views.c)
target_include_directories(bench_render PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench_render PRIVATE
  PEER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/love" WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  LUA_FOLDER="${PROJECT_BINARY_DIR}/share/tecs/lua" FONT_FILE="${TECS_FONT}" TECS_COMMAND="$<TARGET_FILE:tecs>")
target_link_libraries(bench_render PRIVATE tecs::tiled tecs::os m)
add_dependencies(bench_render tecs tecs_lua)
