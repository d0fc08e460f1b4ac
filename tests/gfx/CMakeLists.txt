set_property(DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/environment.cmake)

tecs_test(gfx_sheet SOURCES sheet.c LINKS tecs::gfx)
tecs_test(gfx_shaders SOURCES shaders.c LINKS tecs::gfx)

add_library(gfx_fixture STATIC fixture.c)
target_include_directories(gfx_fixture PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(gfx_fixture PUBLIC TECS_FONT="${TECS_FONT}")
target_link_libraries(gfx_fixture PUBLIC tecs::gfx PkgConfig::epoxy PkgConfig::cmocka)

tecs_test(gfx_unloading SOURCES unloading.c LINKS gfx_fixture tecs::tiled)
tecs_test(gfx_saved_assets SOURCES saved_assets.c LINKS gfx_fixture)

# Each suite runs again as on a driver without compute shaders, in a folder of its own.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/gl33)
foreach(suite assets chunks drawables host lighting scene strain)
  tecs_test(gfx_${suite} SOURCES ${suite}.c LINKS gfx_fixture test_support)
  add_test(NAME gfx_${suite}_gl33 COMMAND test_gfx_${suite} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/gl33)
  set_tests_properties(gfx_${suite}_gl33 PROPERTIES ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.3 TIMEOUT 600)
endforeach()
