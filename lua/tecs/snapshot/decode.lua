-- Reads Lua values from the bytes of tecs.snapshot.encode. Format 1 uses a subset of the same words.
local ffi = require("ffi")
local instances = require("tecs.snapshot.instances")
local kinds = require("tecs.kinds")
local objects = require("tecs.snapshot.objects")
local packing = require("tecs.world.packing")
local tags = require("tecs.snapshot.words")
local unclaimed = require("tecs.snapshot.unclaimed")

local band, rshift = bit.band, bit.rshift
local BOOLEAN, INTEGER, NUMBER, STRING, NODE = tags.BOOLEAN, tags.INTEGER, tags.NUMBER, tags.STRING, tags.NODE
local Signed, Unsigned = ffi.typeof("int64_t[1]"), ffi.typeof("uint64_t[1]")

---@class Decoding
---@field loading Loading
---@field numbers number[]
---@field strings string[]
---@field objects any[] of each node
---@field labels (string|false)[]
---@field replaced boolean[] whether a node's table may only say how to make the object
---@field uses table<integer, integer[]> of each such node: the node that refers to it and that entry's two words
---@field count integer of the nodes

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
    elseif tag == tags.ASSET then
        return state.strings[place] and state.loading.asset(state.strings[place])
    end
    local bytes, wide = state.strings[place] or "", tag == tags.SIGNED and Signed() or Unsigned()
    if #bytes == 8 then
        ffi.copy(wide, bytes, 8)
        return wide[0]
    end
end

---Makes an empty table for each node.
---@param state Decoding
---@param words any
---@param count integer of those
---@return boolean # false if they are damaged
local function listNodes(state, words, count)
    local at, node = 0, 0
    while at + 2 <= count do
        local label = node > 0 and band(words[at], 7) ~= tags.ASSET and valueOf(state, words[at]) or false
        node, at = node + 1, at + 2 + words[at + 1] * 2
        state.objects[node] = type(label) == "table" and label or {}
        state.labels[node], state.replaced[node] = false, false
        if type(label) == "string" then
            local kind = kinds.saved(label)
            state.labels[node] = label
            state.replaced[node] = not (kind and kind.meta) or instances.needGameCode(kind)
        end
    end
    state.count = node
    return at == count
end

---@param state Decoding
---@param word integer
---@return number # the node, if it is one that may be replaced
local function replacedNode(state, word)
    return band(word, 7) == NODE and state.replaced[rshift(word, 3)] and rshift(word, 3) or math.huge
end

---Fills the nodes' tables, but for the entries that wait for an object to be made.
---@param state Decoding
---@param words any
---@return boolean # false if they are damaged
local function fillTables(state, words)
    local at = 1
    for node = 1, state.count do
        local object, after = state.objects[node], at + 1 + words[at] * 2
        for index = at + 1, after - 1, 2 do
            local keyWord, valueWord = words[index], words[index + 1]
            local key, value = valueOf(state, keyWord), valueOf(state, valueWord)
            local awaited = math.min(replacedNode(state, keyWord), replacedNode(state, valueWord))
            if key == nil or key ~= key or value == nil then
                return false
            elseif awaited == math.huge then
                object[key] = value
            else
                local list = state.uses[awaited] or {}
                state.uses[awaited], list[#list + 1], list[#list + 2], list[#list + 3] = list, node, keyWord, valueWord
            end
        end
        at = after + 1
    end
    return true
end

---@param types any the root's
---@return table<string, SavedType> # with an entry for any name that is asked for
local function checkedTypes(types)
    return setmetatable({}, {
        __index = function(checked, name)
            local given = type(types) == "table" and type(types[name]) == "table" and types[name] or {}
            local fields = type(given.fields) == "table" and given.fields or nil
            checked[name] = { name = name, fields = fields, serialized = given.serialized }
            return checked[name]
        end,
    })
end

---@param loading Loading
---@param label string
---@param values table
---@return any # nil if it cannot be had
local function makeObject(loading, label, values)
    local kind = kinds.saved(label)
    if kind then
        return (instances.make(loading.world, kind, values, loading.types[label], loading.note))
    elseif label == objects.TYPE then
        local name = tostring(values[1])
        return (kinds.saved(name) or {}).type or unclaimed.addObject(loading.unclaimed, name, values, {})
    elseif not objects.finders[label] then
        return (unclaimed.addObject(loading.unclaimed, label, values, loading.types[label]))
    end
    local found, object = pcall(objects.finders[label], loading.world, values)
    if not found then
        loading.note("a table's %s is left out: %s", label, (tostring(object):gsub("^.-:%d+: ", "")))
    end
    return found and object or nil
end

---Fills in the entries that have waited for a node's object.
---@param state Decoding
---@param uses integer[]
---@param holders table[] of each node, the table that takes its entries
local function fillUses(state, uses, holders)
    local held = state.loading.unclaimed
    for index = 1, #uses, 3 do
        local holder = holders[uses[index]]
        local key, value = valueOf(state, uses[index + 1]), valueOf(state, uses[index + 2])
        if type(key) ~= "nil" then
            rawset(holder, key, value)
        end
        if held.typeOf[key] or held.typeOf[value] then
            held.holders[holder] = true
        end
    end
end

---Goes backwards, so that what an object holds is complete when it is made.
---@param state Decoding
local function makeObjects(state)
    local holders = {}
    for node = 1, next(state.uses) and state.count or 0 do
        holders[node] = state.objects[node]
    end
    for node = state.count, 2, -1 do
        local label = state.labels[node]
        if label then
            state.objects[node] = makeObject(state.loading, label, state.objects[node])
        end
        if state.uses[node] then
            local kind = kinds.find(state.objects[node])
            if kind and kind.deserialize and not kind.serialize then -- whose fields may still lack a later object
                holders[node] = state.objects[node]
            end
            fillUses(state, state.uses[node], holders)
        end
    end
end

---@param loading Loading gets `types`
---@param bytes any a pointer to char
---@param size integer
---@return table? root nil if the bytes are damaged
return function(loading, bytes, size)
    local words, count, numbers, strings = packing.unpack(bytes, size)
    if not (words and count and count > 0) then
        return nil
    end
    local state = { loading = loading, numbers = numbers, strings = strings, objects = {}, labels = {} }
    state.replaced, state.uses = {}, {}
    if not (listNodes(state, words, count) and fillTables(state, words)) then
        return nil
    end
    loading.types = checkedTypes(state.objects[1].types)
    makeObjects(state)
    return state.objects[1]
end
