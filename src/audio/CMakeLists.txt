tecs_part(audio SOURCES decoder.c mixer.c USES assets PACKAGES sdl2 vorbisfile)
