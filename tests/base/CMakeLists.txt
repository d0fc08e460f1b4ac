tecs_test(math SOURCES math.c LINKS tecs::base m)
