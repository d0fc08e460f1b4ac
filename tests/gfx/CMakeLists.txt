set_property(DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/environment.cmake)

tecs_test(gfx_sheet SOURCES sheet.c LINKS tecs::render)
tecs_test(gfx_shaders SOURCES shaders.c LINKS tecs::render)

add_library(gfx_fixture STATIC fixture.c)
target_include_directories(gfx_fixture PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(gfx_fixture PUBLIC TECS_FONT="${TECS_FONT}")
target_link_libraries(gfx_fixture PUBLIC tecs::render PkgConfig::cmocka)

tecs_test(gfx_unloading SOURCES unloading.c LINKS gfx_fixture tecs::tiled)
tecs_test(gfx_saved_assets SOURCES saved_assets.c LINKS gfx_fixture)

foreach(suite assets chunks drawables host lighting scene strain views)
  tecs_test(gfx_${suite} SOURCES ${suite}.c LINKS gfx_fixture test_support)
  tecs_test_again(gfx_${suite} es3)
endforeach()
foreach(suite chunks host lighting)
  tecs_test_again(gfx_${suite} gl33)
endforeach()
foreach(suite chunks drawables host)
  tecs_test_again(gfx_${suite} hardware)
endforeach()
