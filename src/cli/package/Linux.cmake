# Keeps Linux packages small, although they are made of Debian's libraries, which link all that they could ever use.

# A game uses little of these, and their licences allow static linking, which takes only that.
set(static_files "")
foreach(name FLAC deflate minizip ogg pcre2-8 speexdsp stb vorbis vorbisfile zstd)
  find_library(TECS_STATIC_${name} lib${name}.a REQUIRED)
  list(APPEND static_files ${TECS_STATIC_${name}})
  list(TRANSFORM game_libraries REPLACE "^-l${name}$" -l:lib${name}.a)
endforeach()
list(APPEND game_libraries -l:libvorbis.a -l:libogg.a -lz) # which the shared ones would have brought along
list(JOIN static_files "\",\"" static_files)
set_property(SOURCE package/package_c.c PROPERTY COMPILE_DEFINITIONS TECS_STATIC_LIBRARIES="${static_files}")

# SDL and HarfBuzz do not load without these. But a system that lacks the first five has no such display or sound driver,
# and a game calls nothing in the others. So a package carries small stand-ins for them, and nothing that they need.
set(stand_ins "")
foreach(name libX11.so.6 libxkbcommon.so.0 libgbm.so.1 libpulse.so.0 libasound.so.2
    libsamplerate.so.0 libglib-2.0.so.0 libgraphite2.so.3)
  find_library(TECS_SHARED_${name} ${name})
  if(TECS_SHARED_${name}) # other distributions' builds need fewer
    set(stand_in ${PROJECT_BINARY_DIR}/lib/tecs/stand-ins/${name})
    add_custom_command(OUTPUT ${stand_in} DEPENDS ${TECS_SHARED_${name}} ${PROJECT_SOURCE_DIR}/tools/stand-in VERBATIM
      COMMAND ${PROJECT_SOURCE_DIR}/tools/stand-in ${CMAKE_C_COMPILER} ${TECS_SHARED_${name}} ${stand_in})
    list(APPEND stand_ins ${stand_in})
  endif()
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tecs/stand-ins)
add_custom_target(tecs_stand_ins DEPENDS ${stand_ins})
add_dependencies(tecs tecs_stand_ins)
