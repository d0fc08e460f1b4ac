pkg_check_modules(command_packages REQUIRED IMPORTED_TARGET libuv inih)

add_executable(tecs main.c build.c disk.c engine.c new.c outputs.c process.c project.c run.c text.c)
target_include_directories(tecs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(tecs PRIVATE TECS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tecs PRIVATE tecs_os tecs_root PkgConfig::command_packages)

# C games
target_sources(tecs PRIVATE c_build.c)

# Lua games
target_sources(tecs PRIVATE lua_build.c)

# Maps

# The dev loop

# Gives the build tree the layout of an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/share/tecs)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/tecs ${PROJECT_BINARY_DIR}/include/tecs SYMBOLIC)
foreach(folder lua templates)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/tecs/${folder} SYMBOLIC)
endforeach()
