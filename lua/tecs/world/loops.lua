-- Closing the scopes of query loops that were left early.
--
-- Lua does not say when a loop is left by `break`, `return` or an error. Within a system that is no matter, since its
-- end closes every loop. Outside, a loop is known to be over once no function on the stack holds it any longer.
local C = require("tecs.ffi.native").C

local loops = {}

---@param loop Loop
---@return boolean
local function isOnStack(loop)
    local thread, level = loop.thread, 1
    local getinfo, getlocal = debug.getinfo, debug.getlocal
    if thread ~= coroutine.running() then
        return thread == nil or coroutine.status(thread) == "normal" -- a loop that has yielded counts as left
    end
    while true do
        level = level + 1
        local frame = getinfo(level, "lS")
        if not frame then
            return false
        end
        local index, name, value = 1, getlocal(level, 1)
        while name and frame.source ~= getinfo(1, "S").source do
            -- Stripped code has no names, and no lines either.
            if rawequal(value, loop) and (name ~= "(*temporary)" or frame.currentline == 0) then
                return true
            end
            index = index + 1
            name, value = getlocal(level, index)
        end
    end
end

---Forgets a loop that has ended, and those within it.
---@param world tecs.World
---@param loop Loop
function loops.forget(world, loop)
    local open = world._loops
    for index = #open, loop.index, -1 do
        open[index].archetype._call, open[index] = -1, nil
    end
end

---@param world tecs.World
---@return boolean # whether there were any
function loops.closeAbandoned(world)
    local open, outermost = world._loops, nil
    for index = #open, 1, -1 do
        local loop = open[index]
        if isOnStack(loop) then
            break
        end
        outermost = loop
        C.tecs_lua_end(loop.archetype.entities)
    end
    if outermost then
        loops.forget(world, outermost)
    end
    return outermost ~= nil
end

---A loop that was left holds back the queries' callbacks. So in a world that has any, each change looks for such loops.
---@param world tecs.World
function loops.watch(world)
    if world._hasCallbacks and world._loops[1] then
        local closed = world._depth == 0 and loops.closeAbandoned(world)
        world._bridge.wanted = not closed or world._loops[1] ~= nil
    end
end

return loops
