-- Hashes of the state that C cannot see, by which a replay finds where it differs from its recording.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local encode = require("tecs.snapshot.encode")
local kinds = require("tecs.kinds")
local random = require("tecs.snapshot.random")
local resources = require("tecs.snapshot.resources")
local store = require("tecs.world.store")

local hashes = {}

---A large world is hashed less often, so that a frame's share of the work stays near this many bytes.
local BYTES_FOR_A_FRAME = 4000
local LONGEST_WAIT = 600

---@param world tecs.World
---@param kind Kind
---@param numbers any room for all of the world's values
---@return table[] # by the slots of their entities
local function instancesOf(world, kind, numbers)
    local list = {}
    for index = 1, C.tecs_lua_list_values(world._bridge, kind.c, numbers, ffi.sizeof(numbers) / 4) do
        list[index] = world._values[numbers[index - 1]] or false
    end
    return list
end

---@param world tecs.World
---@return table<string, table> # what to hash, under the name that a replay reports
local function gather(world)
    store.catchUp(world)
    local parts, numbers = {}, ffi.new("uint32_t[?]", world._valueCount)
    for name, kind in pairs(kinds.byName) do
        if kind.meta and bit.band(kind.c.flags, C.TECS_TYPE_TRANSIENT) == 0 then
            local list = instancesOf(world, kind, numbers)
            parts[name] = list[1] ~= nil and list or nil
        end
    end
    for name, holder in pairs(resources.save(world)) do
        parts["the resource " .. name] = holder
    end
    local generators = random.state()
    parts["math.random"], parts["love.math.random"] = { generators.lua }, { generators.love }
    return parts
end

---Comes before the end of each frame of the running game.
---@param world tecs.World
function hashes.add(world)
    world._framesToHash = (world._framesToHash or 0) - 1
    if world._framesToHash > 0 or not C.tecs_app_hash_due(world._app) then
        return
    end
    local parts, names, work = gather(world), {}, world:getStats().entities
    for name in pairs(parts) do
        names[#names + 1] = name
    end
    table.sort(names)
    for _, name in ipairs(names) do
        local bytes = encode.forHash(world, parts[name])
        C.tecs_app_add_hash(world._app, name, C.tecs_lua_hash(bytes, #bytes))
        work = work + #bytes
    end
    world._framesToHash = math.min(math.ceil(work / BYTES_FOR_A_FRAME), LONGEST_WAIT)
end

return hashes
