# `make test-web`: the suites that need neither threads nor other processes, and whole games in Chromium.
set(tests ${PROJECT_SOURCE_DIR}/tests)
cmake_path(SET native NORMALIZE ${PROJECT_BINARY_DIR}/../..) # the build whose command packages the games
find_program(node node PATHS ${EMSCRIPTEN_ROOT_PATH}/../../bin REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/blank.html "<!DOCTYPE html>\n")

# The engine is optimised as it ships. The tests' own code is not, which halves the time that they take to build.
set(CMAKE_C_FLAGS_RELEASE -O0)
set(CMAKE_CROSSCOMPILING_EMULATOR ${node})
add_compile_options(-D_UINTPTR_T -includestdint.h) # or cmocka.h declares uintptr_t again, and wrongly
add_link_options(${TECS_WEB_LINK_OPTIONS} -sASSERTIONS=0)
add_subdirectory(${tests}/support support)
add_custom_target(tests)

# node_test(NAME SOURCES file... LINKS target...): a suite that Node runs, on this machine's files.
function(node_test name)
  tecs_test(${name} ${ARGN})
  target_link_options(test_${name} PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
  add_dependencies(tests test_${name})
endfunction()

# page_test(NAME SOURCES file... LINKS target... FILES path...): a suite that draws, which gets copies of those files.
function(page_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FILES)
  tecs_test(${name} ${arg_UNPARSED_ARGUMENTS})
  list(TRANSFORM arg_FILES REPLACE .+ [[--embed-file=\0@\0]])
  target_link_options(test_${name} PRIVATE ${TECS_PAGE_LINK_OPTIONS} ${arg_FILES})
  set_target_properties(test_${name} PROPERTIES CROSSCOMPILING_EMULATOR "${node};${CMAKE_CURRENT_SOURCE_DIR}/in_page.mjs")
  add_dependencies(tests test_${name})
endfunction()

foreach(name types entities queries phases systems events hierarchy states snapshots updates caches batches
    determinism pointer_sizes)
  node_test(ecs_${name} SOURCES ${tests}/ecs/${name}.c LINKS tecs::ecs)
endforeach()
node_test(math SOURCES ${tests}/base/math.c LINKS tecs::base)
node_test(input SOURCES ${tests}/input/input.c LINKS tecs::input)
foreach(name outlines probe slide)
  node_test(collision_${name} SOURCES ${tests}/collision/${name}.c ${tests}/collision/level.c LINKS tecs::collision)
endforeach()
node_test(physics_state SOURCES ${tests}/physics/state.c ${tests}/physics/support.c ${tests}/collision/level.c
  LINKS tecs::physics test_support)
node_test(tweens SOURCES ${tests}/tween/tweens.c LINKS tecs::tween test_support)

add_library(tiled_support STATIC ${tests}/tiled/support.c)
target_link_libraries(tiled_support PUBLIC tecs::tiled PkgConfig::cmocka)
node_test(tiled_continuing SOURCES ${tests}/tiled/continuing.c LINKS tiled_support)
node_test(navigation SOURCES ${tests}/navigation/navigation.c LINKS tecs::navigation tiled_support test_support)
foreach(name drawing format1 formats)
  page_test(tiled_${name} SOURCES ${tests}/tiled/${name}.c LINKS tiled_support FILES ${tests}/tiled/version1.snapshot)
endforeach()
target_compile_definitions(test_tiled_format1 PRIVATE TECS_FIXTURE="${tests}/tiled/version1.snapshot")

add_library(gfx_fixture STATIC ${tests}/gfx/fixture.c)
target_include_directories(gfx_fixture PRIVATE ${PROJECT_SOURCE_DIR}/src ${tests})
target_compile_definitions(gfx_fixture PUBLIC TECS_FONT="${TECS_FONT}")
target_link_libraries(gfx_fixture PUBLIC tecs::render PkgConfig::cmocka)
foreach(name assets drawables lighting saved_assets views)
  page_test(gfx_${name} SOURCES ${tests}/gfx/${name}.c LINKS gfx_fixture test_support
    FILES ${TECS_FONT} ${tests}/gfx/version1.snapshot)
endforeach()
foreach(name controls drawing)
  page_test(ui_${name} SOURCES ${tests}/ui/${name}.c ${tests}/ui/player.c LINKS gfx_fixture tecs::ui test_support)
endforeach()
page_test(particles SOURCES ${tests}/particles/particles.c LINKS gfx_fixture test_support)
page_test(text_drawing SOURCES ${tests}/text/drawing.c ${tests}/text/test_font.c
  LINKS gfx_fixture test_support PkgConfig::harfbuzz FILES ${TECS_FONT})
add_test(NAME gfx_lighting_least
  COMMAND ${node} ${CMAKE_CURRENT_SOURCE_DIR}/in_page.mjs --least $<TARGET_FILE:test_gfx_lighting>)

# It ends in the same hash of the world as on Linux.
page_test(glimmer_steady SOURCES ${tests}/glimmer/steady.c LINKS glimmer_game test_support
  FILES ${PROJECT_SOURCE_DIR}/examples/glimmer/assets ${tests}/glimmer/win.rec)

foreach(name command package pictures tutorial)
  add_test(NAME web_${name} COMMAND ${node} --test-timeout=240000 ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
  set_tests_properties(web_${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "TECS=${native}/bin/tecs;SAME_PICTURE=${native}/tests/examples/same_picture")
endforeach()

# The inspector's page serves games on Linux. Its tests are here because they need Chromium, or Node.
add_test(NAME inspector_page_rows COMMAND ${node} ${tests}/page/rows.mjs)
foreach(language c lua)
  add_test(NAME inspector_page_${language} COMMAND ${node} ${tests}/page/page.mjs ${language})
  set_tests_properties(inspector_page_${language} PROPERTIES TIMEOUT 900 ENVIRONMENT TECS=${native}/bin/tecs)
endforeach()
