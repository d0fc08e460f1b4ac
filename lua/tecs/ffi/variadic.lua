-- Wraps C functions that take any number of components. Each count gets a function of its own, because without a loop
-- or varargs LuaJIT need not allocate the instances at all.
local check = require("tecs.check")
local compile = require("tecs.ffi.compile")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

local FIND = [[local k# = find(v#) or ofValue(v#, label .. ": argument #")]]
local STAGE = [[local stage# = k#.stage if stage# then v# = stage#(v#, world) end]]

-- The game's `init` may itself stage a value, which would overwrite an earlier argument's.
local MAKE = [[ if k#.makes then v#, k# = k#.makes(v#, world) end]]

---@param label string
---@param call function such as tecs_lua_spawn, whose result is above 0 unless there is more to do
---@param finish fun(world: tecs.World, result: number, label: string): any does that
---@return table<integer, fun(world: tecs.World, ...: any): any> # by the number of components
return function(label, call, finish)
    local upvalues =
        { bridges = store.bridges, bridgeOf = hostcalls.bridge, find = kinds.find, ofValue = kinds.ofValue }
    upvalues.label, upvalues.call, upvalues.finish, upvalues.abs = label, call, finish, math.abs
    local function make(byCount, count)
        if count > C.TECS_LUA_MAX_VALUES then
            check.raise("%s takes at most %d components, not %d", label, C.TECS_LUA_MAX_VALUES, count)
        end
        local head, found, body, listed, passed = { "world" }, {}, {}, {}, { "nil, nil", "nil, nil" }
        for index = 1, count do
            head[index + 1], body[index] = "v" .. index, STAGE:gsub("#", index)
            found[index] = (FIND .. (index > 1 and MAKE or "")):gsub("#", index)
            if index > count - 2 then
                passed[index - math.max(count - 2, 0)] = ("k#.c, v#"):gsub("#", index)
            else
                listed[index] = ("values[#-1].type, values[#-1].data = k#.c, v#"):gsub("#", index)
            end
        end
        byCount[count] = compile({
            ("function(%s)"):format(table.concat(head, ", ")),
            "local bridge = bridges[world] or bridgeOf(world, label)",
            table.concat(found, "\n"),
            table.concat(body, "\n"),
            listed[1] and "local values = bridge.values " .. table.concat(listed, "\n") or "",
            ("local result = call(bridge, %d, %s, %s)"):format(#listed, passed[1], passed[2]),
            "if result > 0 then return result end",
            -- Compiled code lets go of a value after its last use in Lua, even while a C struct still points to it.
            ("return (finish(world, abs(result), label, %s)) end"):format(table.concat(head, ", ")),
        }, upvalues)
        return byCount[count]
    end
    return setmetatable({}, { __index = make })
end
