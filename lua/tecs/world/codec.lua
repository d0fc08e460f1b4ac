-- Lua values as bytes. Tables that are shared, or that hold themselves, come back that way, and any depth is fine.
--
-- Each table is a node, and the first is the root. A node's words are its kind (a name, or false), the number of its
-- entries, and their keys and values in turn.
local ffi = require("ffi")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local packing = require("tecs.world.packing")
local tables = require("tecs.types.tables")

local codec = {}

local type, next, getmetatable, band, rshift = type, next, getmetatable, bit.band, bit.rshift

-- A value is a word: one of these tags, plus 8 times a small integer, or a place among the numbers, strings or nodes.
local BOOLEAN, INTEGER, NUMBER, STRING, NODE, SIGNED, UNSIGNED = 0, 1, 2, 3, 4, 5, 6
local LARGEST = 2 ^ 28 - 1
local Signed, Unsigned = ffi.typeof("int64_t[1]"), ffi.typeof("uint64_t[1]")

-- ---- Encoding ----

---@class Encoding
---@field known table<any, integer> the word of each string and node so far
---@field numbers number[]
---@field strings string[]
---@field sources table[] what each node is made from
---@field names (string|false)[] of each node's kind
---@field numberCount integer
---@field stringCount integer
---@field nodeCount integer

---@param state Encoding
---@param node integer
---@param key any
---@return string # such as "Bag.items[1]"
local function pathOf(state, node, key)
    local parents, keys = {}, {}
    for parent = node - 1, 1, -1 do
        for name, value in next, state.sources[parent] do
            local word = state.known[value] or 0
            if band(word, 7) == NODE and rshift(word, 3) > parent then
                parents[rshift(word, 3)], keys[rshift(word, 3)] = parent, name
            end
        end
    end
    local path, steps = "", 0
    while parents[node] do
        local step = type(key) == "string" and "." .. key or ("[%s]"):format(tostring(key))
        path, steps = (steps < 8 and step or steps == 8 and "..." or "") .. path, steps + 1
        if state.names[node] then
            return state.names[node] .. path
        end
        node, key = parents[node], keys[node]
    end
    return tostring(key) .. path
end

---@param instance any of an FFI component
---@param layout Layout
---@return table
local function fieldsOf(instance, layout)
    local values = {}
    for _, member in ipairs(layout.members) do
        local value = instance[member.name]
        if member.count > 0 then
            values[member.name] = {}
            for index = member.first, member.count - 1 do
                local item = member.nested and fieldsOf(value[index], member.nested) or value[index]
                values[member.name][index + 1 - member.first] = item
            end
        else
            values[member.name] = member.nested and fieldsOf(value, member.nested) or value
        end
    end
    return values
end

---@param value any
---@return string|false|nil name of its kind; nil if it cannot be saved
---@return any source what stands in the node
local function describe(value)
    if type(value) == "table" and getmetatable(value) == nil then
        return false, value
    end
    local kind = kinds.find(value)
    if not kind or kinds.byType[value] then
        return nil, nil
    elseif kind.layout then
        return kind.key, fieldsOf(value, kind.layout)
    end
    return kind.meta and kind.key, kind.serialize and { (kind.serialize(value)) } or value
end

---@param state Encoding
---@param value any
---@param parent integer
---@param key any
---@return integer word
local function addNode(state, value, parent, key)
    local name, source = describe(value)
    if name == nil then
        local what = type(value) == "table" and "a table with a metatable" or "a " .. type(value)
        local advice = "give the component 'serialize', or make it transient"
        check.raise("world:saveSnapshot: %s is %s, which cannot be saved; %s", pathOf(state, parent, key), what, advice)
    end
    local node = state.nodeCount + 1
    state.nodeCount, state.sources[node], state.names[node], state.known[value] = node, source, name, node * 8 + NODE
    return node * 8 + NODE
end

---@param state Encoding
---@param text string
---@return integer place
local function addString(state, text)
    local place = state.stringCount + 1
    state.stringCount, state.strings[place], state.known[text] = place, text, place * 8 + STRING
    return place
end

---@param state Encoding
---@param value any
---@param parent integer
---@param key any
---@return integer
local function wordOf(state, value, parent, key)
    local luaType = type(value)
    if luaType == "number" then
        if value == band(value, LARGEST) and 1 / value > 0 then -- which -0 is not
            return value * 8 + INTEGER
        end
        local place = state.numberCount + 1
        state.numberCount, state.numbers[place] = place, value
        return place * 8 + NUMBER
    elseif luaType == "string" then
        return state.known[value] or addString(state, value) * 8 + STRING
    elseif luaType == "boolean" then
        return (value and 8 or 0) + BOOLEAN
    elseif luaType == "cdata" and (ffi.istype("int64_t", value) or ffi.istype("uint64_t", value)) then
        local tag = ffi.istype("int64_t", value) and SIGNED or UNSIGNED
        return addString(state, ffi.string(Unsigned(value), 8)) * 8 + tag
    end
    return state.known[value] or addNode(state, value, parent, key)
end

---@param root table
---@return string
function codec.encode(root)
    local state = { known = {}, numbers = {}, strings = {}, sources = { root }, names = { false } }
    state.numberCount, state.stringCount, state.nodeCount = 0, 0, 1
    local words, capacity = packing.grow(nil, 0)
    local size, node = 0, 1
    while node <= state.nodeCount do
        local start = size
        size = size + 2
        for key, value in next, state.sources[node] do
            if size + 2 > capacity then
                words, capacity = packing.grow(words, capacity)
            end
            words[size], words[size + 1] = wordOf(state, key, node, key), wordOf(state, value, node, key)
            size = size + 2
        end
        if size > capacity then
            words, capacity = packing.grow(words, capacity)
        end
        words[start], words[start + 1] = wordOf(state, state.names[node], node, ""), (size - start) / 2 - 1
        node = node + 1
    end
    return (packing.pack(words, size, state.numbers, state.strings))
end

-- ---- Decoding ----

---@class Decoding
---@field numbers number[]
---@field strings string[]
---@field objects any[] of each node
---@field remade (Kind|false)[] for each node whose table only says how to make the instance

---@param state Decoding
---@param word integer
---@return any # nil if there is no such value
local function valueOf(state, word)
    local tag, place = band(word, 7), rshift(word, 3)
    if tag == STRING then
        return state.strings[place]
    elseif tag == INTEGER then
        return place
    elseif tag == NUMBER then
        return state.numbers[place]
    elseif tag == NODE then
        return state.objects[place]
    elseif tag == BOOLEAN then
        return place ~= 0
    end
    local bytes, wide = state.strings[place] or "", tag == SIGNED and Signed() or Unsigned()
    if #bytes == 8 then
        ffi.copy(wide, bytes, 8)
        return wide[0]
    end
end

---@param state Decoding
---@param word integer
---@return number # the node, if it is one that is remade
local function remadeNode(state, word)
    return band(word, 7) == NODE and state.remade[rshift(word, 3)] and rshift(word, 3) or math.huge
end

---Fills the nodes' tables, but for the entries that wait for an instance to be made.
---@param state Decoding
---@param words any
---@return table<integer, integer[]>? waiting by that instance's node: a node and two words for each; nil if damaged
local function fillTables(state, words)
    local at, waiting = 1, {}
    for node, object in ipairs(state.objects) do
        local after = at + 1 + words[at] * 2
        for index = at + 1, after - 1, 2 do
            local keyWord, valueWord = words[index], words[index + 1]
            local key, value = valueOf(state, keyWord), valueOf(state, valueWord)
            local awaited = math.min(remadeNode(state, keyWord), remadeNode(state, valueWord))
            if key == nil or key ~= key or value == nil then
                return nil
            elseif awaited == math.huge then
                object[key] = value
            else
                local list = waiting[awaited] or {}
                waiting[awaited], list[#list + 1], list[#list + 2], list[#list + 3] = list, node, keyWord, valueWord
            end
        end
        at = after + 1
    end
    return waiting
end

---@param world tecs.World
---@param kind Kind
---@param saved table
---@return any
local function remake(world, kind, saved)
    if kind.layout then
        for key in pairs(saved) do
            saved[key] = kind.layout.byName[key] and saved[key]
        end
        return (kind.fromFields(saved))
    end
    local data = saved
    if kind.serialize then
        data = saved[1]
    end
    local instance = kind.deserialize and kind.deserialize(world, data) or kind.type.new(data)
    if getmetatable(instance) ~= kind.meta then
        check.refuse(instance, ("what the 'deserialize' of %s returns"):format(kind.name), "a " .. kind.name)
    end
    return instance
end

---@param object table
---@param kind Kind
local function complete(object, kind)
    for field, default in pairs(kind.defaults) do
        if object[field] == nil then
            object[field] = tables.copyDefault(default)
        end
    end
    setmetatable(object, kind.meta)
end

---@param world tecs.World
---@param bytes any a pointer to char
---@param size integer
---@return table? root nil if the bytes are damaged
function codec.decode(world, bytes, size)
    local words, count, numbers, strings = packing.unpack(bytes, size)
    if not words or count == 0 then
        return nil
    end
    local objects, kindOf, remade, at, last = {}, {}, {}, 0, 0
    local state = { numbers = numbers, strings = strings, objects = objects, remade = remade }
    while at + 2 <= count do
        local kind = last > 0 and kinds.byName[valueOf(state, words[at])] -- C drops what the game no longer declares
        at, last = at + 2 + words[at + 1] * 2, last + 1
        objects[last], kindOf[last] = {}, kind and kind.meta and kind or false
        remade[last] = kind and (kind.layout or kind.serialize or kind.deserialize) and kind or false
    end
    local waiting = at == count and fillTables(state, words)
    if not waiting then
        return nil
    end
    -- Backwards, so that what an instance holds is complete when it is made.
    for node = #objects, 2, -1 do
        if remade[node] then
            objects[node] = remake(world, remade[node], objects[node])
            local list = waiting[node] or {}
            for index = 1, #list, 3 do
                local holder = objects[list[index]]
                if type(holder) == "table" then
                    holder[valueOf(state, list[index + 1])] = valueOf(state, list[index + 2])
                end
            end
        elseif kindOf[node] then
            complete(objects[node], kindOf[node])
        end
    end
    return objects[1]
end

return codec
