if(NOT TARGET tecs_input)
  return()
endif()
tecs_test(input SOURCES input.c LINKS tecs::input)
