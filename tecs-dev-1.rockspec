-- `luarocks --lua-version 5.1 make` in a checkout installs the Lua modules and the `tecs` command.
rockspec_format = "3.0"
package = "tecs"
version = "dev-1"
source = { url = "." }
description = {
    summary = "A 2D game engine for LÖVE 11, on a core in C",
    detailed = "An entity component system, a lit renderer for Tiled maps, and hot reload. Needs LuaJIT.",
    license = "MIT",
}
supported_platforms = { "linux" }
dependencies = { "lua == 5.1" }
build = {
    type = "command",
    build_command = "$(MAKE)",
    install_command = "tools/install-rock '$(PREFIX)'",
    copy_directories = {},
}
