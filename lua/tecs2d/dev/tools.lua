-- Loads the C of src/devtools/ingame. Like all of this folder, it is left out of packaged games.
local ffi = require("ffi")
local native = require("tecs.ffi.native")

local folder = native.path:gsub("tecs/ffi/[^/]*$", "tecs2d/dev/")

for _, name in ipairs({ "json_tree.h", "json_writer.h", "host.h" }) do
    local header = assert(io.open(folder .. name))
    ffi.cdef((header:read("*a"):gsub("\n#[^\n]*", "\n")))
    header:close()
end

---The functions of tools.h, and of those headers.
---@type any
local tools = ffi.load(folder .. "tools.so")

return tools
