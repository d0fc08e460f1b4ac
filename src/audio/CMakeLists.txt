# SDL only decodes WAV here. The device is the host's.
file(GLOB sources CONFIGURE_DEPENDS *.c codecs/*.c)

# Debian 12's only MP3 library is mpg123, whose LGPL suits Linux, where a game carries it as a shared library. Other
# targets link statically, so they take dr_mp3, which is in the public domain.
if(TECS_TARGET)
  set(mp3 dr_mp3)
  list(FILTER sources EXCLUDE REGEX "/mp3_mpg123\\.c$")
else()
  set(mp3 libmpg123)
  list(FILTER sources EXCLUDE REGEX "/mp3_dr\\.c$")
endif()

tecs_library(audio SOURCES ${sources} USES render PACKAGES sdl2 vorbisfile flac ${mp3} speexdsp)
if(NOT TECS_SANITIZE AND NOT TECS_FUZZ)
  set_source_files_properties(mixer.c PROPERTIES COMPILE_OPTIONS -O3) # which vectorises its loops
endif()
