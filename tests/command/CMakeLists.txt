pkg_check_modules(session_packages REQUIRED IMPORTED_TARGET stb x11)
foreach(name command reload ship window)
  tecs_test(${name} SOURCES ${name}.c screen.c session.c LINKS tecs::os PkgConfig::session_packages)
  add_dependencies(test_${name} tecs)
endforeach()

# The tests have the command build these. This target only has them checked for warnings, and by the linters.
add_library(command_games OBJECT games/faults.c games/live.c games/picture.c games/square.c games/statics.c games/stamp.c games/wander.c
  ${PROJECT_SOURCE_DIR}/templates/c/src/main.c)
target_link_libraries(command_games PRIVATE tecs::tecs)
