file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/context_[a-z]+\\.c$")
if(EMSCRIPTEN)
  list(APPEND sources gl/context_web.c)
  file(COPY /usr/include/GL/glcorearb.h DESTINATION ${TECS_LIBRARIES_DIR}/include/GL) # Emscripten lacks it
  include_directories(SYSTEM ${TECS_LIBRARIES_DIR}/include)
elseif(WIN32)
  list(APPEND sources gl/context_windows.c)
else()
  list(APPEND sources gl/context_egl.c)
endif()
tecs_library(gpu SOURCES ${sources} USES base)
target_link_libraries(tecs_gpu PRIVATE ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_libraries(tecs_gpu PRIVATE opengl32 gdi32)
endif()

# Only gl/ may name OpenGL. The check runs again whenever a source file changes.
file(GLOB_RECURSE others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.[ch] ${PROJECT_SOURCE_DIR}/include/*.h)
list(FILTER others EXCLUDE REGEX "/src/gpu/gl/[^/]*$")
add_custom_command(OUTPUT opengl_checked DEPENDS ${others} check_opengl.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_opengl.cmake
  COMMAND ${CMAKE_COMMAND} -E touch opengl_checked)
add_custom_target(tecs_check_opengl ALL DEPENDS opengl_checked)
