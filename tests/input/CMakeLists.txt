tecs_test(input SOURCES input.c LINKS tecs::input)
tecs_test(input_menus SOURCES menus.c LINKS tecs::input)
tecs_test(input_devices SOURCES devices.c LINKS tecs::native PkgConfig::sdl2)
