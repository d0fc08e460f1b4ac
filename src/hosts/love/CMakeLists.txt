# Assembles all that a Lua game needs in share/tecs/lua: the modules, the library and its declarations.
set(TECS_LUA_DIR ${PROJECT_BINARY_DIR}/share/tecs/lua CACHE INTERNAL "")
find_program(TECS_LUAJIT luajit REQUIRED)

# Lua may call any function, so the app and all that it uses are linked whole.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tecs_love SHARED ${sources})
target_include_directories(tecs_love PRIVATE ${PROJECT_SOURCE_DIR}/src)
tecs_dependencies(tecs_app targets libraries)
target_link_libraries(tecs_love PRIVATE -Wl,--whole-archive ${targets} -Wl,--no-whole-archive)
# Some builds of LÖVE export an stb_image of their own, without PNG, which would win over a shared one.
target_link_libraries(tecs_love PRIVATE -l:libstb.a)
target_compile_options(tecs_love PRIVATE -fno-semantic-interposition)
target_link_options(tecs_love PRIVATE -Wl,-Bsymbolic -Wl,--no-undefined)
target_link_options(tecs_love PRIVATE -Wl,--disable-new-dtags) # so that lib/ also serves what its libraries need
set_target_properties(tecs_love PROPERTIES BUILD_RPATH $ORIGIN/lib)
set_target_properties(tecs_love PROPERTIES OUTPUT_NAME tecs LIBRARY_OUTPUT_DIRECTORY ${TECS_LUA_DIR}/tecs/ffi)

# The tools of `tecs dev` are a library of their own, which packages leave out. It is loaded after the engine's, so
# it needs no path to that.
add_library(tecs_love_tools MODULE $<TARGET_OBJECTS:tecs_devtools_ingame> $<TARGET_OBJECTS:tecs_devtools_protocol>)
target_link_libraries(tecs_love_tools PRIVATE tecs_love PkgConfig::yajl PkgConfig::libzstd m)
target_link_options(tecs_love_tools PRIVATE -Wl,--no-undefined)
set_target_properties(tecs_love_tools PROPERTIES PREFIX "" OUTPUT_NAME tools LINKER_LANGUAGE C SKIP_BUILD_RPATH ON
  LIBRARY_OUTPUT_DIRECTORY ${TECS_LUA_DIR}/tecs2d/dev)

# Lua sees the header include/tecs/NAME.h of each part that has one.
set(public_parts "")
foreach(part IN LISTS TECS_PARTS)
  if(EXISTS ${PROJECT_SOURCE_DIR}/include/tecs/${part}.h)
    list(APPEND public_parts ${part})
  endif()
endforeach()
tecs_write_list(part_headers.h "#include <tecs/@item@.h>" ${public_parts})

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/tecs/*.h *.h)
list(APPEND headers ${CMAKE_CURRENT_BINARY_DIR}/part_headers.h ${PROJECT_SOURCE_DIR}/src/devtools/ingame/tools.h
  ${PROJECT_SOURCE_DIR}/src/devtools/timeline/timeline.h)
set(generator ${PROJECT_SOURCE_DIR}/tools/lua/declarations.lua)
set(outputs ${TECS_LUA_DIR}/tecs/ffi/declarations.lua)
add_custom_command(OUTPUT ${outputs} DEPENDS ${headers} ${generator} VERBATIM
  COMMAND ${CMAKE_C_COMPILER} -E -dD -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -I.
    ${CMAKE_CURRENT_SOURCE_DIR}/lua_api.h -o lua_api.i
  COMMAND ${TECS_LUAJIT} -joff ${generator} lua_api.i ${outputs} ${public_parts})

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
    ${TECS_LUAJIT} -joff ${PROJECT_SOURCE_DIR}/tools/lua/editors.lua ${editors})

add_custom_command(OUTPUT ${editors}/love/love.d.tl DEPENDS ${PROJECT_SOURCE_DIR}/tools/lua/love.d.tl VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/tools/lua/love.d.tl ${editors}/love/love.d.tl)

add_custom_target(tecs_lua ALL DEPENDS ${editors}/teal/tecs.d.tl ${editors}/love/love.d.tl)
add_dependencies(tecs_lua tecs_love_tools)
