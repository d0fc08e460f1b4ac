# SDL only decodes and resamples here. The device is the host's.
file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(audio SOURCES ${sources} USES assets PACKAGES sdl2 vorbisfile)
