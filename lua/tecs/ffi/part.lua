-- Makes the Lua module of a part of the engine from its header, include/tecs/NAME.h.
local bind = require("tecs.ffi.bind")
local engine = require("tecs.types.engine")
local native = require("tecs.ffi.native")

local part = {}

---Binds each function of the header that takes a world first. In the part "collision", tecs_move_and_slide becomes
---`moveAndSlide`, and tecs_collision_outlines becomes `outlines`.
---@param name string
---@return table<string, any>
function part.functions(name)
    local module = {}
    for cName, signature in pairs(native.functions) do
        local first = signature.parameters[1]
        if signature.header == name .. ".h" and first and first.type == "tecs_world" and not cName:find("_$") then
            local words = cName:match("^tecs_" .. name .. "_(.+)") or cName:match("^tecs_(.+)")
            local luaName = words:gsub("_raw$", ""):gsub("_(%w)", string.upper)
            module[luaName] = bind(cName, ("tecs.%s.%s"):format(name, luaName))
        end
    end
    return module
end

---@param name string
---@return table<string, any> # the functions, with the header's components and events
function part.module(name)
    local module = part.functions(name)
    engine.export(module, "^" .. name .. "%.h$")
    return module
end

return part
