tecs_part(platform SOURCES audio.c events.c joysticks.c keys.c host.c saves.c window.c
  USES app audio PACKAGES sdl2)
tecs_part(native SOURCES main.c USES platform PACKAGES sdl2)

# Gives the objects of a part and of all that it uses, and the system's libraries that they need.
function(gather part objects_name libraries_name)
  set(objects "")
  set(libraries "")
  set(waiting ${part})
  while(waiting)
    list(POP_FRONT waiting next)
    if(next MATCHES "^PkgConfig::(.*)")
      list(APPEND libraries ${${CMAKE_MATCH_1}_LDFLAGS})
    elseif(NOT TARGET ${next})
      list(APPEND libraries -l${next})
    elseif(NOT "$<TARGET_OBJECTS:${next}>" IN_LIST objects)
      list(APPEND objects $<TARGET_OBJECTS:${next}>)
      get_property(used TARGET ${next} PROPERTY LINK_LIBRARIES)
      list(APPEND waiting ${used})
    endif()
  endwhile()
  list(REMOVE_DUPLICATES libraries)
  set(${objects_name} ${objects} PARENT_SCOPE)
  set(${libraries_name} ${libraries} PARENT_SCOPE)
endfunction()

# The whole engine as lib/libtecs.a, for `tecs build` and for installing.
gather(tecs_native objects libraries)
add_library(tecs_engine STATIC ${objects})
add_library(tecs::tecs ALIAS tecs_engine)
set_target_properties(tecs_engine PROPERTIES OUTPUT_NAME tecs EXPORT_NAME tecs LINKER_LANGUAGE C)
target_include_directories(tecs_engine INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tecs_engine INTERFACE ${libraries})

# The same with the dev host's tecs_main, as lib/libtecs-dev.so.
pkg_check_modules(debug_information REQUIRED IMPORTED_TARGET libdw libelf)
gather(tecs_platform objects libraries)
add_library(tecs-dev SHARED ${objects} $<TARGET_OBJECTS:tecs_devtools> ../../os/posix/dev_linux.c
  dev/descriptions.c dev/dev_host.c dev/library.c dev/loop.c dev/notices.c dev/pause.c dev/replug.c dev/type_layout.c dev/statics.c dev/static_migration.c dev/trace.c dev/types.c)
target_include_directories(tecs-dev PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${sdl2_INCLUDE_DIRS})
target_link_libraries(tecs-dev PRIVATE ${libraries} PkgConfig::debug_information ${CMAKE_DL_LIBS})
target_link_options(tecs-dev PRIVATE LINKER:-Bsymbolic-functions)

add_executable(tecs-dev-host dev/main.c)
target_link_libraries(tecs-dev-host PRIVATE tecs-dev)
set_target_properties(tecs-dev-host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} INSTALL_RPATH $ORIGIN)
