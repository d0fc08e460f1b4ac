add_executable(bench_maps collision.c loading.c main.c write.c)
target_include_directories(bench_maps PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench_maps PRIVATE WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(bench_maps PRIVATE tecs::tiled tecs::os PkgConfig::expat PkgConfig::libdeflate m)
