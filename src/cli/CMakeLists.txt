pkg_check_modules(command_packages REQUIRED IMPORTED_TARGET libuv inih libdeflate)

add_executable(tecs main.c
  build.c disk.c engine.c ledger.c listing.c new.c outputs.c process.c project.c run.c settings.c text.c)
target_include_directories(tecs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(tecs PRIVATE TECS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tecs PRIVATE tecs_os tecs_root PkgConfig::command_packages)

# C games
target_sources(tecs PRIVATE c_build.c c_edits.c c_mistakes.c c_ninja.c c_outline.c c_plan.c c_prelude.c c_tokens.c c_tools.c)
add_dependencies(tecs tecs_engine tecs-dev-host)
get_property(game_libraries TARGET tecs_engine PROPERTY INTERFACE_LINK_LIBRARIES)
get_directory_property(game_link_flags LINK_OPTIONS)
list(JOIN game_libraries " " game_libraries)
list(JOIN game_link_flags " " game_link_flags)
set_property(SOURCE c_plan.c PROPERTY COMPILE_DEFINITIONS
  TECS_GAME_LIBRARIES="${game_libraries}" TECS_GAME_LINK_FLAGS="${game_link_flags}"
  TECS_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

# Lua games
pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)
target_sources(tecs PRIVATE lua_build.c lua_command.c lua_source.c)
target_link_libraries(tecs PRIVATE PkgConfig::luajit)
set(sanitizer_runtime "")
if(TECS_SANITIZE)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
    OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
target_compile_definitions(tecs PRIVATE TECS_SANITIZER_RUNTIME="${sanitizer_runtime}")

# Maps
target_sources(tecs PRIVATE map.c map_info.c map_render.c)
target_link_libraries(tecs PRIVATE tecs_tiled PkgConfig::yajl)

# Packages
target_sources(tecs PRIVATE archive.c package.c package_c.c package_libraries.c package_love.c)
tecs_embed(tecs notices.sh ${PROJECT_SOURCE_DIR}/LICENSE)
target_link_libraries(tecs PRIVATE PkgConfig::libzip)

# The dev loop
target_sources(tecs PRIVATE dev.c dev_game.c dev_watch.c)

# LÖVE loads this whether or not it has the sanitizers' runtime, and brings the LuaJIT that it calls.
add_library(tecs_walk MODULE ${PROJECT_SOURCE_DIR}/lua/tecsdev/walk.c
  ../base/array.c ../base/error.c ../base/hash.c ../base/index.c)
target_include_directories(tecs_walk PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_include_directories(tecs_walk SYSTEM PRIVATE ${luajit_INCLUDE_DIRS})
target_compile_options(tecs_walk PRIVATE -fvisibility=hidden -fno-sanitize=all)
if(TECS_COVERAGE)
  set_property(TARGET tecs_walk PROPERTY LINK_LIBRARIES --coverage)
endif()
set_target_properties(tecs_walk PROPERTIES PREFIX "" OUTPUT_NAME walk LINK_OPTIONS LINKER:-Bsymbolic
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/share/tecs/lua/tecsdev)
add_dependencies(tecs tecs_walk tecs_dev_session)

# Gives the build tree the layout of an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/share/tecs)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/tecs ${PROJECT_BINARY_DIR}/include/tecs SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/templates ${PROJECT_BINARY_DIR}/share/tecs/templates SYMBOLIC)
