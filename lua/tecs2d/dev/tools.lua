-- Loads the C of src/devtools/ingame. Like all of this folder, it is left out of packaged games.
local ffi = require("ffi")
local native = require("tecs.ffi.native")

---The functions of tools.h.
---@type any
local tools = ffi.load((native.path:gsub("tecs/ffi/[^/]*$", "tecs2d/dev/tools.so")))

return tools
