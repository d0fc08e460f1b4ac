# tecs::sdl is all of the host but tecs_main. A shipped game gets that from tecs::native, and the dev host has its own.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
if(EMSCRIPTEN)
  list(TRANSFORM sources REPLACE "/sdl/system\\.c$" "/web/system.c")
endif()
tecs_library(sdl SOURCES ${sources} USES app audio PACKAGES sdl2)
if(EMSCRIPTEN)
  tecs_library(native SOURCES ../web/main.c USES sdl PACKAGES sdl2)
else()
  tecs_library(native SOURCES main.c USES sdl PACKAGES sdl2)
endif()

# The whole engine as lib/libtecs.a, for `tecs build` and for installing.
tecs_dependencies(tecs_native targets libraries)
list(TRANSFORM targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(tecs_engine STATIC ${objects})
add_library(tecs::tecs ALIAS tecs_engine)
set_target_properties(tecs_engine PROPERTIES OUTPUT_NAME tecs EXPORT_NAME tecs LINKER_LANGUAGE C)
target_include_directories(tecs_engine INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tecs_engine INTERFACE ${libraries})

if(TECS_TARGET)
  return() # games are developed on Linux
endif()

# The same with the dev host's tecs_main, as lib/libtecs-dev.so.
pkg_check_modules(debug_information REQUIRED IMPORTED_TARGET libdw libelf)
tecs_dependencies(tecs_sdl targets libraries)
list(APPEND targets tecs_devtools tecs_devtools_ingame tecs_devtools_protocol)
list(TRANSFORM targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
file(GLOB sources CONFIGURE_DEPENDS dev/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(tecs-dev SHARED ${objects} ../../os/posix/dev_linux.c ${sources})
target_include_directories(tecs-dev PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${sdl2_INCLUDE_DIRS})
target_link_libraries(tecs-dev PRIVATE ${libraries} PkgConfig::debug_information ${CMAKE_DL_LIBS})
target_link_options(tecs-dev PRIVATE LINKER:-Bsymbolic-functions)

add_executable(tecs-dev-host dev/main.c)
target_link_libraries(tecs-dev-host PRIVATE tecs-dev)
set_target_properties(tecs-dev-host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} INSTALL_RPATH $ORIGIN)
