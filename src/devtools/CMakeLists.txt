# The game's side of `tecs dev`. It needs none of the engine, since it also serves LÖVE games that do without.
set(sources channel.c messages.c session.c ../os/posix/dev_socket.c)
tecs_library(devtools SOURCES ${sources} USES base)

# The overlay, the input loop and the drawing of a paused game do need the engine.
file(GLOB ingame CONFIGURE_DEPENDS ingame/*.c)
tecs_library(devtools_ingame SOURCES ${ingame} USES app)

# The hook in LÖVE gives the header to LuaJIT's FFI.
tecs_hook_module(tecs_dev_session session ${sources})
configure_file(session.h ${PROJECT_BINARY_DIR}/share/tecs/lua/tecsdev/session.h COPYONLY)
