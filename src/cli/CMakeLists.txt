pkg_check_modules(command_packages REQUIRED IMPORTED_TARGET libuv inih libdeflate)

add_executable(tecs main.c
  build/build.c disk.c project/engine.c build/build_manifest.c project/listing.c
  project/new.c build/outputs.c platform.c process.c project/project.c run.c project/settings.c text.c)
target_include_directories(tecs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(tecs PRIVATE TECS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tecs PRIVATE tecs_os tecs_root PkgConfig::command_packages)

# C games
target_sources(tecs PRIVATE build/c_build.c build/c_edits.c build/c_mistakes.c build/c_ninja.c build/c_outline.c
  build/c_plan.c build/c_prelude.c build/c_tokens.c build/c_tools.c)
add_dependencies(tecs tecs_engine tecs-dev-host tecs_profiler)
get_property(game_libraries TARGET tecs_engine PROPERTY INTERFACE_LINK_LIBRARIES)
include(package/Linux.cmake)
get_directory_property(game_link_flags LINK_OPTIONS)
list(JOIN game_libraries " " game_libraries)
list(JOIN game_link_flags " " game_link_flags)
set_property(SOURCE build/c_plan.c PROPERTY COMPILE_DEFINITIONS
  TECS_GAME_LIBRARIES="${game_libraries}" TECS_GAME_LINK_FLAGS="${game_link_flags}"
  TECS_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

# Lua games
pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)
target_sources(tecs PRIVATE build/lua_build.c lua_command.c build/lua_source.c)
target_link_libraries(tecs PRIVATE PkgConfig::luajit)
set(sanitizer_runtime "")
if(TECS_SANITIZE)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
    OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
target_compile_definitions(tecs PRIVATE TECS_SANITIZER_RUNTIME="${sanitizer_runtime}")

# Maps
target_sources(tecs PRIVATE map/map.c map/info.c map/render.c)
target_link_libraries(tecs PRIVATE tecs_tiled PkgConfig::yajl)

# Packages
target_sources(tecs PRIVATE package/archive.c package/contents.c package/package.c package/package_c.c
  package/package_libraries.c package/package_love.c package/path_case.c)
tecs_embed(tecs package/notices.sh ${PROJECT_SOURCE_DIR}/LICENSE ${TECS_CHIPMUNK_LICENSE})
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
target_link_libraries(tecs PRIVATE PkgConfig::libzip unistring)

# Games for the web
pkg_check_modules(http REQUIRED IMPORTED_TARGET libevent_extra libevent_core libevent_pthreads)
target_sources(tecs PRIVATE http.c web/browser.c web/materials.c web/play.c web/site.c)
tecs_embed(tecs web/run.js)
target_link_libraries(tecs PRIVATE tecs_app PkgConfig::http)

# Windows
target_sources(tecs PRIVATE package/folder.c windows/icon.c windows/love.c windows/names.c windows/package.c
  windows/play.c windows/resources.c)
tecs_embed(tecs windows/game.manifest)

# The dev loop
target_sources(tecs PRIVATE dev/dev.c dev/game.c dev/watch.c)

# The inspector
file(GLOB page RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/inspector/page CONFIGURE_DEPENDS inspector/page/[a-z]*.*[a-z])
tecs_write_list(embedded/inspector_page.inc [[
{"@item@", (const unsigned char[]){
#include "@item@.inc"
}, sizeof (const unsigned char[]){
#include "@item@.inc"
}},]] ${page})
list(TRANSFORM page PREPEND inspector/page/)
tecs_embed(tecs ${page})
file(GLOB sources CONFIGURE_DEPENDS inspector/*.c)
target_sources(tecs PRIVATE ${sources})
target_link_libraries(tecs PRIVATE tecs_devtools_protocol)

# LÖVE brings the LuaJIT that this calls.
tecs_hook_module(tecs_walk walk ${PROJECT_SOURCE_DIR}/lua/tecsdev/walk.c)
target_include_directories(tecs_walk SYSTEM PRIVATE ${luajit_INCLUDE_DIRS})
target_compile_options(tecs_walk PRIVATE -fvisibility=hidden)
add_dependencies(tecs tecs_walk tecs_dev_session tecs_love_profiler)

# Gives the build tree the layout of an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/share/tecs)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/tecs ${PROJECT_BINARY_DIR}/include/tecs SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/templates ${PROJECT_BINARY_DIR}/share/tecs/templates SYMBOLIC)
