foreach(name extremes outlines probe slide solids sense)
  tecs_test(collision_${name} SOURCES ${name}.c level.c LINKS tecs::collision)
endforeach()
tecs_test(collision_overlap SOURCES overlap.c LINKS tecs::collision)
