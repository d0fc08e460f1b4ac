add_executable(bench_audio main.c)
target_include_directories(bench_audio PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/bench)
target_compile_definitions(bench_audio PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench_audio PRIVATE tecs::audio m)
