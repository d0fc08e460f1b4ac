if(NOT TARGET tecs_app)
  return()
endif()
tecs_part(native SOURCES events.c joysticks.c keys.c native.c window.c USES app PACKAGES sdl2)
