foreach(name bodies joints state)
  tecs_test(physics_${name} SOURCES ${name}.c support.c ../collision/level.c LINKS tecs::physics test_support)
endforeach()
