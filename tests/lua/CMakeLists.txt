# Each test runs in this folder of the build tree, where it may write.
function(tecs_lua_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMAND;ENVIRONMENT")
  set(environment ${TECS_LUA_ENVIRONMENT} TECS_SOURCE_DIR=${PROJECT_SOURCE_DIR} TECS=$<TARGET_FILE:tecs>
    TECS_FONT=${TECS_FONT})
  add_test(NAME lua_${name} COMMAND env ${environment} ${arg_ENVIRONMENT} ${arg_COMMAND})
  set_tests_properties(lua_${name} PROPERTIES TIMEOUT 600)
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(with_jit_modules LUA_PATH=${TECS_LUA_DIR}/?.lua$<SEMICOLON>$<SEMICOLON>)
file(GLOB suites CONFIGURE_DEPENDS plain/*.lua)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  tecs_lua_test(${name} ENVIRONMENT ${with_jit_modules} COMMAND ${TECS_LUAJIT} ${here}/run.lua ${suite})
endforeach()
foreach(name components queries)
  tecs_lua_test(${name}_interpreted COMMAND ${TECS_LUAJIT} ${here}/run.lua ${here}/plain/${name}.lua interpreted)
endforeach()

# LÖVE and the graphics driver do not free all that they allocate.
set(love ALSOFT_DRIVERS=null ASAN_OPTIONS=detect_leaks=0 XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR})
set(offscreen ${love} SDL_VIDEODRIVER=offscreen)
tecs_lua_test(love_loop ENVIRONMENT ${offscreen} COMMAND love ${here}/love loop)
tecs_lua_test(love_reloading ENVIRONMENT ${offscreen} COMMAND love ${here}/love reloading)
tecs_lua_test(love_pixels ENVIRONMENT ${offscreen} COMMAND love ${here}/love pixels)
tecs_lua_test(love_pixels_gl33 ENVIRONMENT ${offscreen} MESA_GL_VERSION_OVERRIDE=3.3 COMMAND love ${here}/love pixels)
tecs_lua_test(love_pixels_gamma ENVIRONMENT ${offscreen} GAMMA=1 COMMAND love ${here}/love pixels)
tecs_lua_test(love_window ENVIRONMENT ${love} COMMAND xvfb-run -a love ${here}/love window)
