-- The game's own variables in the timeline's snapshots: its globals, its functions' upvalues, its modules, the world's
-- resources, and the tables that those lead to. Each table goes back in place, so references to it stay good.
--
-- A holder is a table, or a function with its upvalues by name. A state has a shallow copy of each holder that differs
-- from the state before.
local kinds = require("tecs.kinds")

local variables = {}

local MOST_VALUES = 50000 -- the holders that lie deeper than these are left alone
local LONGEST_CHAIN = 64 -- of states that build on each other
local NONE = {} -- stands for an upvalue that is nil

---@alias Copies table<table|function, table>

---@class VariableState
---@field copies Copies
---@field parent? VariableState
---@field depth integer
---@field frame number

local states ---@type table<integer, VariableState> by the snapshot's id
local latest ---@type VariableState? which was saved or restored last
local known ---@type Copies all of its copies
local moduleCount ---@type integer?

function variables.reset()
    states, latest, known, moduleCount = {}, nil, {}, nil
end

-- ---- What belongs to the game ----

local ENGINE = debug.getinfo(1, "S").source:match("^(.*)tecs2d/dev/variables%.lua$")

---@alias Owner "game"|"engine"|"neither"

local owners = setmetatable({}, { __mode = "k" }) ---@type table<any, Owner> of functions and metatables

---@param func function
---@return Owner
local function ownerOf(func)
    if not owners[func] then
        local source = debug.getinfo(func, "S").source
        local isEngine = source:find("/tecsdev/", 1, true)
            or source:sub(1, #ENGINE) == ENGINE and (source:find("^tecs[/.]", #ENGINE + 1)
                or source:find("^tecs2d[/.]", #ENGINE + 1))
        owners[func] = isEngine and "engine" or source:find("^@") and "game" or "neither"
    end
    return owners[func]
end

---@param object any
---@return boolean
local function holdsEngineCode(object)
    for _, value in next, type(object) == "table" and object or {} do
        if type(value) == "function" and ownerOf(value) == "engine" then
            return true
        end
    end
    return false
end

---Components are the snapshot's own business, and a weak table is a cache.
---@param object table
---@return boolean
local function isOfForeignClass(object)
    local class = debug.getmetatable(object)
    if class and not owners[class] then
        local isForeign = kinds.byMetatable[class] or rawget(class, "__mode") or holdsEngineCode(class)
            or holdsEngineCode(rawget(class, "__index"))
        owners[class] = isForeign and "engine" or "game"
    end
    return class and owners[class] == "engine" or false
end

local LIBRARIES = { bit = true, coroutine = true, debug = true, ffi = true, io = true, jit = true, love = true,
    math = true, os = true, package = true, string = true, table = true, tecs = true, tecs2d = true, utf8 = true }

-- ---- Copying ----

---@param func function
---@param copy table?
---@return table copy the same one, if nothing has changed
local function copyUpvalues(func, copy)
    local index, name, value = 1, debug.getupvalue(func, 1)
    while copy and name and (rawequal(copy[name], value) or type(value) == "nil" and rawequal(copy[name], NONE)) do
        index = index + 1
        name, value = debug.getupvalue(func, index)
    end
    if copy and not name then
        return copy
    end
    copy = {}
    for each = 1, math.huge do
        name, value = debug.getupvalue(func, each)
        if not name then
            break
        end
        copy[name] = type(value) == "nil" and NONE or value
    end
    return copy
end

---@param object table
---@param copy table?
---@return table copy the same one, if nothing has changed
local function copyFields(object, copy)
    local key, value = next(object)
    while copy and type(key) ~= "nil" and rawequal(copy[key], value) do
        key, value = next(object, key)
    end
    local isSame = copy and type(key) == "nil"
    for kept in next, isSame and copy or NONE do
        isSame = isSame and type(rawget(object, kept)) ~= "nil"
    end
    if copy and isSame then
        return copy
    end
    copy = {}
    for each, held in next, object do
        copy[each] = held
    end
    return copy
end

---Goes breadth first, so that the variables themselves are kept however much data they lead to.
---@param world tecs.World
---@return Copies
---@return integer values how many they hold
---@return integer changed how many of those are in new copies
local function copyAll(world)
    local queue, seen, copies, values, changed = { _G, world.resources }, { [world] = true, [NONE] = true }, {}, 0, 0
    local function visit(value)
        local kind = type(value)
        if (kind == "table" or kind == "function") and not seen[value] then
            seen[value] = true
            if kind == "function" and ownerOf(value) == "game" or kind == "table"
                and (known[value] or not (isOfForeignClass(value) or holdsEngineCode(value))) then
                queue[#queue + 1] = value
            end
        end
    end
    seen[_G], seen[world.resources] = true, true
    for name, module in pairs(package.loaded) do
        seen[module] = seen[module] or LIBRARIES[tostring(name):match("^[^.]*")]
    end
    for _, roots in ipairs({ package.loaded, love, world._callbacks }) do
        for _, root in pairs(roots) do
            visit((roots ~= love or type(root) == "function") and root)
        end
    end
    for _, system in pairs(world._systems) do
        visit(system.run)
    end
    for _, holder in ipairs(queue) do
        if values > MOST_VALUES then
            break
        end
        local copy, before = (type(holder) == "table" and copyFields or copyUpvalues)(holder, known[holder]), values
        for key, value in next, copy do
            values = values + 1
            visit(key)
            visit(value)
        end
        copies[holder], changed = copy, changed + (copy == known[holder] and 0 or values - before + 4)
    end
    return copies, values, changed
end

---Gives `holder[key]` a new value in every state in which it had the old one.
---@param holder table|function
---@param key any
---@param old any
---@param new any
local function rewriteHistory(holder, key, old, new)
    local done = {}
    for _, state in pairs(states) do
        while state and not done[state] do
            local copy = state.copies[holder]
            if copy and rawequal(copy[key], old) then
                copy[key] = new
            end
            done[state], state = true, state.parent
        end
    end
end

---A module that the game has loaded meanwhile will not run again, so the globals that it has made must stay.
---@param copies Copies
local function keepGlobalsOfNewModules(copies)
    local count = 0
    for _ in pairs(package.loaded) do
        count = count + 1
    end
    for name, value in next, count > (moduleCount or count) and known[_G] and copies[_G] or NONE do
        if type(known[_G][name]) == "nil" then
            rewriteHistory(_G, name, nil, value)
        end
    end
    moduleCount = count
end

---@param world tecs.World
---@param frame number the snapshot's
---@param id integer likewise
---@return integer values how many were looked at
---@return integer copied how many of those were copied
function variables.save(world, frame, id)
    local copies, values, copied = copyAll(world)
    local parent = latest and latest.depth < LONGEST_CHAIN and latest or nil
    local state = { copies = {}, frame = frame, parent = parent, depth = parent and parent.depth + 1 or 0 }
    keepGlobalsOfNewModules(copies)
    for holder, copy in next, copies do
        state.copies[holder] = not (parent and known[holder] == copy) and copy or nil
    end
    states[id], latest, known = state, state, copies
    return values, copied
end

---@param isKept fun(frame: number, id: integer): boolean
function variables.prune(isKept)
    for id, state in pairs(states) do
        states[id] = isKept(state.frame, id) and state or nil
    end
end

-- ---- Restoring ----

---@param func function
---@param copy table
local function restoreUpvalues(func, copy)
    for index = 1, math.huge do
        local name = debug.getupvalue(func, index)
        if not name then
            break
        elseif rawequal(copy[name], NONE) then
            debug.setupvalue(func, index, nil)
        elseif type(copy[name]) ~= "nil" then
            debug.setupvalue(func, index, copy[name])
        end
    end
end

---@param object table
---@param copy table
local function restoreFields(object, copy)
    for key in next, object do
        rawset(object, key, copy[key])
    end
    for key, value in next, copy do
        rawset(object, key, value)
    end
end

---A holder that the game had dropped by then gets an older copy. That goes first, since functions share upvalues.
---@param state VariableState
local function restoreState(state)
    if state.parent then
        restoreState(state.parent)
    end
    for holder, copy in next, state.copies do
        (type(holder) == "table" and restoreFields or restoreUpvalues)(holder, copy)
        known[holder] = copy
    end
end

---@param id integer
function variables.restore(id)
    if states[id] then
        latest, known = states[id], {}
        restoreState(states[id])
    end
end

-- ---- Reloads. What one changes is an edit, and applies to the earlier states too. ----

local beforeReload ---@type Copies?

---@param world tecs.World
function variables.beginReload(world)
    beforeReload = copyAll(world)
end

function variables.endReload()
    local edits = {}
    for holder, before in next, beforeReload or NONE do
        local after = (type(holder) == "table" and copyFields or copyUpvalues)(holder, before)
        for _, side in ipairs(after ~= before and { before, after } or NONE) do
            for key in next, side do
                if not rawequal(before[key], after[key]) and (side == before or type(before[key]) == "nil") then
                    edits[#edits + 1] = { holder, key, before[key], after[key] }
                end
            end
        end
    end
    for _, edit in ipairs(edits) do
        rewriteHistory(unpack(edit, 1, 4))
    end
    beforeReload = nil
end

return variables
