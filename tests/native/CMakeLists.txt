tecs_test(native SOURCES native.c LINKS tecs::native PkgConfig::sdl2)
tecs_test(audio SOURCES audio.c LINKS tecs::native PkgConfig::sdl2)
tecs_test(pacer SOURCES pacer.c LINKS tecs::app)
