pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)
add_executable(bench_navigation navigation.c)
target_compile_definitions(bench_navigation PRIVATE WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  TILES="${PROJECT_SOURCE_DIR}/examples/demo/assets/terrain.png")
target_link_libraries(bench_navigation PRIVATE bench_contest PkgConfig::tcod m)
