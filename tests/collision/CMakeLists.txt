foreach(name outlines probe slide)
  tecs_test(collision_${name} SOURCES ${name}.c level.c LINKS tecs::collision)
endforeach()
