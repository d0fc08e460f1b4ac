tecs_test(devtools SOURCES session.c LINKS tecs::devtools)
