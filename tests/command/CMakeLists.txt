pkg_check_modules(session_packages REQUIRED IMPORTED_TARGET stb x11)
add_library(command_session STATIC screen.c session.c)
target_include_directories(command_session PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(command_session PRIVATE
  TECS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TECS_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(command_session PUBLIC tecs::os PkgConfig::cmocka PkgConfig::session_packages)
foreach(name command reload ship window)
  tecs_test(${name} SOURCES ${name}.c LINKS command_session)
  add_dependencies(test_${name} tecs)
endforeach()

# A library that is preloaded comes ahead of the sanitizers' runtime.
add_library(mishap MODULE mishap.c)
set_target_properties(mishap PROPERTIES
  COMPILE_OPTIONS "" LINK_OPTIONS "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(NOT TECS_COVERAGE) # whose own writes would meet the mishaps
  tecs_script_test(command_mishaps mishaps.lua SHIM=$<TARGET_FILE:mishap>)
endif()
if(TECS_SANITIZE OR TECS_COVERAGE) # one compiler cannot link against the other's runtime
  set(compilers ${CMAKE_C_COMPILER})
else()
  set(compilers "gcc clang")
  target_compile_definitions(test_reload PRIVATE WITH_CLANG)
endif()
tecs_script_test(command_declarations declarations.lua COMPILERS=${compilers})
tecs_script_test(command_edits edits.lua COMPILERS=${compilers})
tecs_script_test(command_files files.lua BUILD=${PROJECT_BINARY_DIR})

# The tests have the command build these. This target only has them checked for warnings, and by the linters.
add_library(command_games OBJECT games/faults.c games/live.c games/picture.c games/shapes.c games/square.c games/statics.c games/stamp.c games/wander.c
  ${PROJECT_SOURCE_DIR}/templates/c/src/main.c)
target_link_libraries(command_games PRIVATE tecs::tecs)
