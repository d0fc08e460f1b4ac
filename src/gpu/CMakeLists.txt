file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
tecs_library(gpu SOURCES ${sources} USES base)
target_link_libraries(tecs_gpu PRIVATE ${CMAKE_DL_LIBS})

# Only gl/ may name OpenGL. The check runs again whenever a source file changes.
file(GLOB_RECURSE others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.[ch] ${PROJECT_SOURCE_DIR}/include/*.h)
list(FILTER others EXCLUDE REGEX "/src/gpu/gl/[^/]*$")
add_custom_command(OUTPUT opengl_checked DEPENDS ${others} check_opengl.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_opengl.cmake
  COMMAND ${CMAKE_COMMAND} -E touch opengl_checked)
add_custom_target(tecs_check_opengl ALL DEPENDS opengl_checked)
