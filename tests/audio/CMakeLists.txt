tecs_test(audio_mixing SOURCES mixing.c LINKS tecs::native PkgConfig::sdl2)
