# The game's side of `tecs dev`. It needs none of the engine, since it also serves LÖVE games that do without.
set(sources channel.c messages.c session.c ../os/posix/dev_socket.c)
tecs_part(devtools SOURCES ${sources} USES base)

# The overlay, the input loop and the drawing of a paused game do need the engine.
file(GLOB ingame CONFIGURE_DEPENDS ingame/*.c)
tecs_part(devtools_ingame SOURCES ${ingame} USES app)

# LÖVE loads this whether or not it has the sanitizers' runtime. The hook gives the header to LuaJIT's FFI.
set(hook ${PROJECT_BINARY_DIR}/share/tecs/lua/tecsdev)
add_library(tecs_dev_session MODULE ${sources} ../base/array.c ../base/buffer.c ../base/error.c ../base/hash.c ../base/index.c ../base/memory.c ../base/assert.c)
target_include_directories(tecs_dev_session PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_compile_options(tecs_dev_session PRIVATE -fno-sanitize=all)
if(TECS_COVERAGE)
  set_property(TARGET tecs_dev_session PROPERTY LINK_LIBRARIES --coverage)
endif()
set_target_properties(tecs_dev_session PROPERTIES PREFIX "" OUTPUT_NAME session LINK_OPTIONS LINKER:-Bsymbolic
  LIBRARY_OUTPUT_DIRECTORY ${hook})
configure_file(session.h ${hook}/session.h COPYONLY)
