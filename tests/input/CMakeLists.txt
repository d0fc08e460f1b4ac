tecs_test(input SOURCES input.c LINKS tecs::input)
