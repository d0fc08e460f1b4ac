tecs_test(os SOURCES os.c LINKS tecs::os)
