tecs_test(demo SOURCES demo.c LINKS tecs::tiled tecs::os)
add_dependencies(test_demo demo glimmer tecs tecs_lua)
