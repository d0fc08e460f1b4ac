tecs_test(devtools SOURCES session.c LINKS tecs::devtools)
tecs_test(devtools_requests SOURCES requests.c LINKS tecs::devtools_ingame test_support)
