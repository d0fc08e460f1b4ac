# The tests of `make test-windows`, which runs them through ./run.
set(tests ${PROJECT_SOURCE_DIR}/tests)
set(native_build ${PROJECT_BINARY_DIR}/../..)
add_custom_target(tests)

# ---- The suites of Linux that need neither its processes nor its limits ----

add_compile_options(-O0 -include ${CMAKE_CURRENT_SOURCE_DIR}/posix.h) # which compiles several times as fast
add_compile_options(-Wno-format -Wno-shadow) # cmocka.h and posix.h set these off
add_compile_definitions(TECS_FONT="${TECS_FONT}")
add_link_options(-static -s LINKER:--stack,0x800000)
include_directories(${PROJECT_SOURCE_DIR}/src ${tests})
link_libraries(tecs::native PkgConfig::cmocka PkgConfig::harfbuzz PkgConfig::sdl2 PkgConfig::zlib)

# The suites make files with libc, so they get a game's manifest, and with it UTF-8.
enable_language(RC)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc "1 24 \"${PROJECT_SOURCE_DIR}/src/cli/windows/game.manifest\"\n")
add_library(manifest OBJECT ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc)
set_target_properties(manifest PROPERTIES COMPILE_OPTIONS "" LINK_LIBRARIES "")

function(wine_test name)
  add_executable(test_${name} ${ARGN})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  target_compile_definitions(test_${name} PRIVATE TECS_SOURCE_DIR="Z:${PROJECT_SOURCE_DIR}")
  add_dependencies(tests test_${name})
  add_test(NAME ${name} COMMAND wine $<TARGET_FILE:test_${name}> WORKING_DIRECTORY ${folder})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# wine_suites(FOLDER name... [WITH source...]): tests/FOLDER/NAME.c each, with sources that they share.
function(wine_suites folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" WITH)
  if(arg_WITH)
    add_library(${folder}_shared OBJECT ${arg_WITH})
    set(shared $<TARGET_OBJECTS:${folder}_shared>)
  endif()
  foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
    wine_test(${folder}_${name} ${tests}/${folder}/${name}.c ${shared} $<TARGET_OBJECTS:manifest>)
  endforeach()
endfunction()

set(allocations ${tests}/support/allocations.c)
wine_suites(ecs batches caches determinism embedding entities events hierarchy parallel phases queries snapshots states
  systems types updates)
wine_suites(input input menus)
wine_suites(collision extremes overlap probe slide WITH ${tests}/collision/level.c)
wine_suites(gfx assets drawables lighting panels saved_assets shapes sheet views
  WITH ${tests}/gfx/fixture.c ${allocations})
wine_suites(tiled drawing edits format1 formats objects parallel solids WITH ${tests}/tiled/support.c)
target_compile_definitions(test_tiled_format1 PRIVATE TECS_FIXTURE="Z:${tests}/tiled/version1.snapshot")
wine_suites(navigation navigation WITH ${tests}/tiled/support.c ${allocations})
wine_suites(tween tweens WITH ${allocations})
wine_suites(ui controls drawing layout WITH ${tests}/ui/player.c ${tests}/gfx/fixture.c ${allocations})
wine_suites(native audio)
wine_suites(audio mixing)
wine_suites(physics bodies joints state WITH ${tests}/physics/support.c ${tests}/collision/level.c ${allocations})
wine_suites(text bitmap_fonts layout WITH ${tests}/text/test_font.c ${tests}/gfx/fixture.c ${allocations})

# Glimmer's recording must end in the hash that it has on Linux.
wine_suites(glimmer steady WITH ${allocations})
target_link_libraries(test_glimmer_steady PRIVATE glimmer_game)

# ---- What only Windows has ----

wine_test(os os.c)

# <windows.h> before the engine's headers and after them, in both languages.
enable_language(CXX)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/tecs/*.h)
tecs_write_list(all_headers.h "#include <@item@>" ${headers})
include_directories(${CMAKE_CURRENT_BINARY_DIR})
configure_file(names.c names.cpp COPYONLY)
foreach(first 0 1)
  wine_test(names_${first} names.c)
  wine_test(names_${first}_cpp ${CMAKE_CURRENT_BINARY_DIR}/names.cpp)
  target_compile_definitions(test_names_${first} PRIVATE WINDOWS_FIRST=${first})
  target_compile_definitions(test_names_${first}_cpp PRIVATE WINDOWS_FIRST=${first})
  set_target_properties(test_names_${first}_cpp PROPERTIES CXX_STANDARD 20)
  add_test(NAME names_${first}_clang COMMAND clang --target=x86_64-w64-mingw32 -fsyntax-only -Wall -Werror
    -DWINDOWS_FIRST=${first} -I. -I${PROJECT_SOURCE_DIR}/include -I${TECS_LIBRARIES_DIR}/include
    ${CMAKE_CURRENT_SOURCE_DIR}/names.c)
endforeach()

# ---- The command, as it is built for this machine ----

foreach(name examples packages playing)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND env SOURCE=${PROJECT_SOURCE_DIR} SAME_PICTURE=${native_build}/tests/examples/same_picture
      luajit -joff -e "package.path = './?.lua;../../dev/?.lua;../../examples/?.lua'" ${name}.lua ${native_build}/bin/tecs)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 COST 100)
endforeach()
set_tests_properties(playing PROPERTIES RUN_SERIAL ON) # its window needs the keyboard's focus
