-- The game's own variables in the timeline's snapshots. Each table goes back in place, so references to it stay good,
-- and one that has been collected meanwhile is made again.
--
-- The variables are kept as text outside Lua's heap, where they slow neither the collector nor a reload. Each value is
-- a word: a letter for its kind, then its number, its object's id or its length and bytes, and a semicolon. A holder
-- is its own word, that of its metatable, the words of its keys and values, and a full stop.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local holders = require("tecs2d.dev.holders")

local variables = {}

jit.off(true, true) -- walking arbitrary tables would only fill the compiler's memory with traces

local MOST_VALUES = 20000 -- the holders that lie deeper than these are left alone
local NIL = "b;"

---@class SavedHolder
---@field word string
---@field class string
---@field fields table<string, string> words by words

---What a reload has changed. It applies to the earlier snapshots too, where they have the old value.
---@class VariableEdit
---@field holder string
---@field key string
---@field old? string
---@field new? string
---@field frame number
---@field lastSnapshot integer

local words = setmetatable({}, { __mode = "k" }) ---@type table<any, string> of objects
local objects = setmetatable({}, { __mode = "v" }) ---@type table<string, any> by word
local verdicts = setmetatable({}, { __mode = "k" }) ---@type table<any, boolean> whether each is a holder
local objectCount = 0

local pinned ---@type table<any, number> what cannot be made again, with the last frame that has it
local edits ---@type VariableEdit[]
local lastSnapshot, lastFrame ---@type integer, number

function variables.reset()
    pinned, edits, lastSnapshot, lastFrame = {}, {}, 0, 0
end

-- ---- Words ----

---@param value any
---@return string
local function wordOf(value)
    local kind = type(value)
    if kind == "number" then
        local isSmallWhole = value % 1 == 0 and value ~= 0 and math.abs(value) < 2 ^ 31 -- which is quicker to write
        return (isSmallWhole and "n%d;" or "n%.17g;"):format(value)
    elseif kind == "string" then
        return "s" .. #value .. ";" .. value
    elseif kind == "nil" or kind == "boolean" then
        return value and "b1;" or kind == "nil" and NIL or "b0;"
    elseif not words[value] then
        objectCount = objectCount + 1
        words[value] = (kind == "table" and "t" or "o") .. objectCount .. ";"
        objects[words[value]] = value
    end
    return words[value]
end

---@param word string
---@return any value
---@return boolean isLost it is an object that has been collected
local function valueOf(word)
    local letter, number, rest = word:match("^(%a)([^;]*);(.*)$")
    if letter == "n" then
        return tonumber(number), false
    elseif letter == "s" then
        return rest, false
    elseif word == NIL then
        return nil, false
    elseif letter == "b" then
        return number == "1", false
    end
    return objects[word], type(objects[word]) == "nil"
end

---@param text string
---@return SavedHolder[]
---@return integer modules how many were loaded
local function parse(text)
    local saved, at = {}, 1
    local function nextWord()
        local start, stop = at, assert(text:find(";", at, true))
        at = stop + 1 + (text:sub(start, start) == "s" and tonumber(text:sub(start + 1, stop - 1)) or 0)
        return text:sub(start, at - 1)
    end
    local modules = valueOf(nextWord())
    while at <= #text do
        local holder = { fields = {} }
        holder.word = nextWord()
        holder.class = nextWord()
        while text:sub(at, at) ~= "." do
            local key = nextWord()
            holder.fields[key] = nextWord()
        end
        saved[#saved + 1], at = holder, at + 1
    end
    return saved, modules
end

-- ---- Saving ----

---@return integer
local function countModules()
    local count = 0
    for _ in pairs(package.loaded) do
        count = count + 1
    end
    return count
end

---Goes breadth first, so that the variables themselves are kept however much data they lead to.
---@param world tecs.World
---@param frame number? for which the objects are pinned; nil unpins them
---@return string text
---@return integer values
local function write(world, frame)
    local roots, seen = holders.roots(world)
    local queue, out, count = { _G, world.resources }, { wordOf(countModules()) }, 1
    seen[_G], seen[world.resources] = true, true
    local function visit(value)
        local kind = type(value)
        if kind == "number" or kind == "string" or kind == "boolean" or kind == "nil" or seen[value] then
            return
        elseif verdicts[value] == nil then
            verdicts[value] = holders.isHolder(value)
        end
        seen[value], queue[#queue + 1] = true, verdicts[value] and value or nil
        if kind ~= "table" or not verdicts[value] then
            pinned[value] = frame
        end
    end
    local function writeField(key, value)
        out[count + 1], out[count + 2], count = wordOf(key), wordOf(value), count + 2
        visit(key)
        visit(value)
    end
    for _, root in ipairs(roots) do
        visit(root)
    end
    for _, holder in ipairs(queue) do
        if count > 2 * MOST_VALUES then
            break
        end
        writeField(holder, type(holder) == "table" and debug.getmetatable(holder) or nil)
        holders.each(holder, writeField)
        out[count + 1], count = ".", count + 1
    end
    return table.concat(out), math.floor(count / 2)
end

---@param world tecs.World
---@param task any a tecs_timeline_task
---@return integer # how many values it has saved
function variables.save(world, task)
    lastSnapshot, lastFrame = task.id, tonumber(task.frame) or 0
    local text, values = write(world, lastFrame)
    assert(C.tecs_buffer_append(task.variables, text, #text), "out of memory")
    return values
end

---@param first number the earliest frame that the timeline has
function variables.prune(first)
    for object, frame in pairs(pinned) do
        pinned[object] = frame >= first and frame or nil
    end
    while edits[1] and edits[1].frame < first do
        table.remove(edits, 1)
    end
end

-- ---- Restoring ----

---@param saved SavedHolder
---@param keepsNewKeys boolean
local function restoreHolder(saved, keepsNewKeys)
    local holder = objects[saved.word]
    for key in next, type(holder) == "table" and not keepsNewKeys and holder or {} do
        if not saved.fields[wordOf(key)] then
            rawset(holder, key, nil)
        end
    end
    for keyWord, word in pairs(holder and saved.fields or {}) do
        local key, value, isLost = valueOf(keyWord), valueOf(word)
        if type(key) ~= "nil" and not isLost then
            holders.set(holder, key, value)
        end
    end
end

---@param task any a tecs_timeline_task
function variables.restore(task)
    local saved, modules = parse(ffi.string(task.variables.data, task.variables.size))
    local byWord, alive = {}, {}
    for index, holder in ipairs(saved) do
        byWord[holder.word], alive[index] = holder, objects[holder.word] or false
        if not alive[index] and holder.word:find("^t") then
            alive[index] = setmetatable({}, (valueOf(holder.class)))
            objects[holder.word], words[alive[index]] = alive[index], holder.word
        end
    end
    for _, edit in ipairs(edits) do
        local holder = task.id <= edit.lastSnapshot and byWord[edit.holder]
        if holder and holder.fields[edit.key] == edit.old then
            holder.fields[edit.key] = edit.new
        end
    end
    -- A module that the game has loaded since will not run again, so the globals that it has made must stay.
    for index, holder in ipairs(saved) do
        restoreHolder(holder, rawequal(alive[index], _G) and modules < countModules())
    end
end

-- ---- Reloads ----

local beforeReload ---@type string?

---What the reload replaces is of no use to the past, so it is no longer kept alive.
---@param world tecs.World
function variables.beginReload(world)
    beforeReload = write(world, nil)
end

---An object that has taken the place of another inherits its id, and is then compared with it in turn.
---@param saved SavedHolder
local function noteEdits(saved)
    local now = {}
    holders.each(objects[saved.word], function(key, value)
        local old, kind = saved.fields[wordOf(key)], type(value)
        local isObject = kind == "table" or kind == "function" or kind == "userdata"
        if old and isObject and not words[value] and old:sub(1, 1) == (kind == "table" and "t" or "o") then
            words[objects[old] or value] = nil
            words[value], objects[old] = old, value
        end
        now[wordOf(key)] = wordOf(value)
    end)
    for _, side in ipairs({ saved.fields, now }) do
        for key in pairs(side) do
            local old, new = saved.fields[key], now[key]
            if old ~= new and (side == now or not new) then
                edits[#edits + 1] = { holder = saved.word, key = key, old = old, new = new, frame = lastFrame,
                    lastSnapshot = lastSnapshot }
            end
        end
    end
end

function variables.endReload()
    for _, saved in ipairs(beforeReload and parse(beforeReload) or {}) do
        if objects[saved.word] then
            noteEdits(saved)
        end
    end
    beforeReload = nil
end

return variables
