tecs_test(navigation SOURCES navigation.c LINKS tecs::navigation tiled_support test_support m)
