# Assembles all that a Lua game needs in share/tecs/lua: the modules, the library and its declarations.
set(TECS_LUA_DIR ${PROJECT_BINARY_DIR}/share/tecs/lua CACHE INTERNAL "")
find_program(TECS_LUAJIT luajit REQUIRED)

# Lua may call any function, so the parts are linked whole.
add_library(tecs_love MODULE assets.c bridge.c recording.c references.c saved.c snapshots.c)
target_include_directories(tecs_love PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tecs_love PRIVATE -Wl,--whole-archive
  tecs_app tecs_tiled tecs_tiled_model tecs_collision tecs_gfx tecs_gpu tecs_input tecs_assets tecs_files tecs_ecs tecs_base
  -Wl,--no-whole-archive)
# Some builds of LÖVE export an stb_image of their own, without PNG, which would win over a shared one.
target_link_libraries(tecs_love PRIVATE -l:libstb.a)
target_compile_options(tecs_love PRIVATE -fno-semantic-interposition)
target_link_options(tecs_love PRIVATE -Wl,-Bsymbolic -Wl,--no-undefined)
target_link_options(tecs_love PRIVATE -Wl,--disable-new-dtags) # so that lib/ also serves what its libraries need
set_target_properties(tecs_love PROPERTIES BUILD_RPATH $ORIGIN/lib)
set_target_properties(tecs_love PROPERTIES OUTPUT_NAME tecs LIBRARY_OUTPUT_DIRECTORY ${TECS_LUA_DIR}/tecs/ffi)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/tecs/*.h *.h)
set(generator ${PROJECT_SOURCE_DIR}/tools/lua/declarations.lua)
set(outputs ${TECS_LUA_DIR}/tecs/ffi/declarations.lua)
add_custom_command(OUTPUT ${outputs} DEPENDS ${headers} ${generator} VERBATIM
  COMMAND ${CMAKE_C_COMPILER} -E -dD -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
    ${CMAKE_CURRENT_SOURCE_DIR}/lua_api.h -o lua_api.i
  COMMAND ${TECS_LUAJIT} ${generator} lua_api.i ${outputs})

set(sources ${PROJECT_SOURCE_DIR}/lua)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${sources} ${sources}/*.lua)
foreach(module IN LISTS modules)
  add_custom_command(OUTPUT ${TECS_LUA_DIR}/${module} DEPENDS ${sources}/${module} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${sources}/${module} ${TECS_LUA_DIR}/${module})
  list(APPEND outputs ${TECS_LUA_DIR}/${module})
endforeach()

# What luajit and love need in their environment to load the library.
set(environment "LUA_PATH=${TECS_LUA_DIR}/?.lua")
if(TECS_SANITIZE)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
    OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND environment LD_PRELOAD=${asan})
endif()
set(TECS_LUA_ENVIRONMENT ${environment} CACHE INTERNAL "")

set(editors ${TECS_LUA_DIR}/tecs/editors)
file(GLOB_RECURSE tools CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/lua/*.lua)
add_custom_command(OUTPUT ${editors}/teal/tecs.d.tl DEPENDS ${outputs} ${tools} tecs_love VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${editors}/luals/tecs2d ${editors}/teal/tecs2d
  COMMAND ${CMAKE_COMMAND} -E env ${environment} ASAN_OPTIONS=detect_leaks=0
    ${TECS_LUAJIT} ${PROJECT_SOURCE_DIR}/tools/lua/editors.lua ${editors})

add_custom_command(OUTPUT ${editors}/love/love.d.tl DEPENDS ${PROJECT_SOURCE_DIR}/tools/lua/love.d.tl VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/tools/lua/love.d.tl ${editors}/love/love.d.tl)

add_custom_target(tecs_lua ALL DEPENDS ${editors}/teal/tecs.d.tl ${editors}/love/love.d.tl)
