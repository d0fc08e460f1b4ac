# The inspector's requests and their JSON, which the command uses too.
file(GLOB protocol CONFIGURE_DEPENDS protocol/*.c)
tecs_library(devtools_protocol SOURCES ${protocol} USES base json PACKAGES yajl)
target_link_libraries(tecs_devtools_protocol PRIVATE m)

# The game's side of `tecs dev`. It needs none of the engine, since it also serves LÖVE games that do without.
set(sources asks.c channel.c log.c messages.c session.c ../os/posix/dev_output.c ../os/posix/dev_socket.c)
tecs_library(devtools SOURCES ${sources} USES devtools_protocol)

# The inspector, the overlay, the timeline and the drawing of a paused game do need the engine.
file(GLOB ingame CONFIGURE_DEPENDS ingame/*.c inspect/*.c timeline/*.c)
tecs_library(devtools_ingame SOURCES ${ingame} USES app devtools_protocol PACKAGES libzstd)

# The hook in LÖVE gives the header to LuaJIT's FFI.
tecs_hook_module(tecs_dev_session session ${sources} ${protocol} ../files/json.c)
target_link_libraries(tecs_dev_session PRIVATE PkgConfig::yajl)
target_link_options(tecs_dev_session PRIVATE LINKER:-z,nodelete) # stdout calls into it, also after LÖVE restarts
configure_file(session.h ${PROJECT_BINARY_DIR}/share/tecs/lua/tecsdev/session.h COPYONLY)

# Lua's share of the inspector does the same with these.
foreach(header inspect/host.h protocol/json_tree.h protocol/json_writer.h)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${PROJECT_BINARY_DIR}/share/tecs/lua/tecs2d/dev/${name} COPYONLY)
endforeach()
