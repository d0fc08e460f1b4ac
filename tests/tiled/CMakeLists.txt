add_library(tiled_support STATIC support.c)
target_link_libraries(tiled_support PUBLIC tecs::tiled PkgConfig::cmocka)

foreach(name command continuing drawing edits faults format1 formats growth limits memory missing objects patched_cells
    parallel patched_objects reload scarcity solids)
  tecs_test(tiled_${name} SOURCES ${name}.c LINKS tiled_support)
endforeach()
target_sources(test_tiled_limits PRIVATE archive.c)
target_link_libraries(test_tiled_limits PRIVATE PkgConfig::zlib PkgConfig::libzstd)
target_link_libraries(test_tiled_growth PRIVATE test_support)
target_link_libraries(test_tiled_scarcity PRIVATE test_support)
target_compile_definitions(test_tiled_format1 PRIVATE TECS_FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/version1.snapshot")
add_dependencies(test_tiled_command tecs)
target_link_libraries(test_tiled_command PRIVATE PkgConfig::stb PkgConfig::yajl)

# macOS and old graphics cards have no compute shaders, and the web has only OpenGL ES.
tecs_test_again(tiled_drawing gl33)
tecs_test_again(tiled_drawing es3)
tecs_test_again(tiled_drawing zink)
tecs_test_again(tiled_faults es3)

# A locale that writes numbers with a comma.
add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ./de_DE VERBATIM)
target_sources(test_tiled_faults PRIVATE de_DE/LC_NUMERIC)
target_compile_definitions(test_tiled_faults PRIVATE TECS_LOCALE_DIR="${CMAKE_CURRENT_BINARY_DIR}")
