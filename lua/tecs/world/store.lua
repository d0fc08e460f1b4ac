-- Keeps alive the Lua values that C refers to, and lets go of those that it no longer does.
--
-- A table component's column holds numbers into the world's `_values`. C despawns entities without telling Lua,
-- so the numbers that are still in use are looked up now and then, at a cost in proportion to the work done meanwhile.
local ffi = require("ffi")
local texts = require("tecs.ffi.texts")
local C = require("tecs.ffi.native").C

local store = {}

store.LEAST_CREDIT = 1024
local COST_OF_A_FRAME = 256
local NUMBERS_AT_ONCE = 256
local LAST_CALLBACK = 2 ^ 31 - 1

---The bridge of each world that is open. Looking a value up here is also the check that it is a world.
---@type table<any, any>
store.bridges = setmetatable({}, { __mode = "k" })

---Counts work towards the next collection, which the world's next change then starts.
---@param world tecs.World
---@param cost integer
function store.charge(world, cost)
    local credit = world._credit - cost
    world._credit = credit
    if credit < 0 then
        world._bridge.wanted = true
    end
end

-- ---- Values ----

---@param world tecs.World
local function addFreeNumbers(world)
    local values, free, count = world._values, world._free, world._valueCount
    for index = 1, NUMBERS_AT_ONCE do
        values[count + index], free[index] = false, count + NUMBERS_AT_ONCE + 1 - index
    end
    world._valueCount, world._freeCount = count + NUMBERS_AT_ONCE, NUMBERS_AT_ONCE
end

---This runs in the middle of a spawn, where LuaJIT has too many values in hand to compile a branch. So every number
---comes from the free list, and the interpreter takes over only when that is empty.
---@param world tecs.World
---@param value any
---@return integer number
function store.put(world, value)
    if world._freeCount == 0 then
        addFreeNumbers(world)
    end
    local free = world._freeCount
    local number = world._free[free]
    world._values[number], world._freeCount = value, free - 1
    store.charge(world, 1)
    return number
end

---Leaves the making of some values until one is read, the world is saved, or the frame ends.
---@param world tecs.World
---@param make function
function store.postpone(world, make)
    world._postponed = world._postponed or {}
    table.insert(world._postponed, make)
end

---@param world tecs.World
---@return boolean # whether anything had been postponed
function store.catchUp(world)
    if not world._postponed then
        return false
    end
    while world._postponed and world._postponed[1] do
        table.remove(world._postponed, 1)()
    end
    world._postponed = nil
    return true
end

local marks, markCount = ffi.new("bool[?]", 0), 0

---@param world tecs.World
---@return integer # how many values are left
local function releaseValues(world)
    local count, values, free, freeCount = world._valueCount, world._values, world._free, world._freeCount
    if count == freeCount then
        return 0
    end
    if markCount <= count then
        markCount, marks = count * 2, ffi.new("bool[?]", count * 2)
    end
    ffi.fill(marks, count + 1)
    C.tecs_lua_mark(world._bridge, marks, count)
    for number = count, 1, -1 do
        if values[number] and not marks[number] then
            freeCount = freeCount + 1
            values[number], free[freeCount] = false, number
        end
    end
    world._freeCount = freeCount
    return count - freeCount
end

-- ---- Callbacks, and other things that need collecting ----

---@param world tecs.World
---@param call any a function, or an object that can be called, of a tecs_call_iterator
---@return integer hostCallback
function store.addCallback(world, call)
    repeat
        world._lastCallback = world._lastCallback % LAST_CALLBACK + 1
    until not world._callbacks[world._lastCallback]
    world._callbacks[world._lastCallback], world._pluginRunOf[world._lastCallback] = call, world._run
    return world._lastCallback
end

---@param world tecs.World
---@param sweep fun(): integer? called at each collection: gives how many things it still holds, or nil when it is done
function store.addSweep(world, sweep)
    world._sweeps[sweep] = true
    store.charge(world, 8)
end

---@param world tecs.World
---@return integer # how many are left
local function releaseOthers(world)
    local left = 0
    for sweep in pairs(world._sweeps) do
        local count = sweep()
        world._sweeps[sweep], left = count and true, left + (count or 0)
    end
    return left
end

-- ---- Collecting ----

---Staged changes and waiting calls refer to values too.
---@param world tecs.World
---@return boolean
local function isIdle(world)
    return world._depth == 0 and C.tecs_lua_idle(world._bridge)
end

---@return number # how many texts were looked at
local function releaseTexts()
    local work = 0
    for world, bridge in pairs(store.bridges) do
        local count = isIdle(world) and C.tecs_lua_adopt_texts(bridge) or -1
        if count < 0 then
            return work
        end
        work = work + count
    end
    return work + texts.release()
end

---@param world tecs.World
function store.collect(world)
    world._credit, world._overdue = store.LEAST_CREDIT, not isIdle(world)
    if world._overdue then
        return
    end
    local left = releaseValues(world) + releaseOthers(world) + (next(texts.held) and releaseTexts() or 0)
    world._credit = math.max(store.LEAST_CREDIT, left, world._valueCount / 2)
end

---Frames count as work, so that a world which only despawns is collected too.
---@param world tecs.World
function store.endFrame(world)
    store.catchUp(world)
    world._credit = world._credit - COST_OF_A_FRAME
    if world._credit < 0 or world._overdue then
        store.collect(world)
    end
end

return store
