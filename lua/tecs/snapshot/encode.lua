-- Lua values as bytes, which are the same for equal values in any process. tecs.snapshot.words has the format.
local ffi = require("ffi")
local check = require("tecs.check")
local handles = require("tecs.ffi.handles")
local instances = require("tecs.snapshot.instances")
local keys = require("tecs.keys")
local kinds = require("tecs.kinds")
local objects = require("tecs.snapshot.objects")
local order = require("tecs.snapshot.order")
local packing = require("tecs.world.packing")
local tags = require("tecs.snapshot.words")

local encode = {}

local type, next, rawget, getmetatable, band, rshift = type, next, rawget, getmetatable, bit.band, bit.rshift
local BOOLEAN, INTEGER, NUMBER, STRING, NODE = tags.BOOLEAN, tags.INTEGER, tags.NUMBER, tags.STRING, tags.NODE
local LARGEST, Unsigned = tags.LARGEST_INTEGER, ffi.typeof("uint64_t[1]")

---@class Encoding
---@field world tecs.World
---@field isForHash boolean the bytes are never read, so what cannot be saved is no error
---@field unclaimed table<table, SavedType>
---@field types table<string, SavedType> of the instances so far
---@field known table<any, integer> the word of each string, asset and node so far
---@field numbers number[]
---@field strings string[]
---@field sources table[] what each node is made from
---@field labels (string|false)[]
---@field postponed integer[] the nodes that have objects for keys
---@field keys any[] room for those of one table
---@field words any
---@field size integer
---@field capacity integer
---@field numberCount integer
---@field stringCount integer
---@field nodeCount integer

---@param state Encoding
---@param node integer
---@param key any
---@return string # such as "Bag.items[1]"
local function pathOf(state, node, key)
    local parents, names = {}, {}
    for parent = node - 1, 1, -1 do
        for name, value in next, state.sources[parent] do
            local word = state.known[value] or 0
            if band(word, 7) == NODE and rshift(word, 3) > parent then
                parents[rshift(word, 3)], names[rshift(word, 3)] = parent, name
            end
        end
    end
    local path, steps = "", 0
    while parents[node] do
        local step = type(key) == "string" and "." .. key or ("[%s]"):format(tostring(key))
        path, steps = (steps < 8 and step or steps == 8 and "..." or "") .. path, steps + 1
        if state.labels[node] then
            return state.labels[node] .. path
        end
        node, key = parents[node], names[node]
    end
    return tostring(key) .. path
end

-- ---- Values ----

---@param state Encoding
---@param value any
---@return string|false|nil label nil if it cannot be saved
---@return any source what stands in the node
local function describe(state, value)
    if type(value) == "table" and getmetatable(value) == nil and not keys.names[value] then
        local saved = state.unclaimed[value]
        if saved and saved.name then
            state.types[saved.name] = saved
        end
        return saved and (saved.name or objects.TYPE) or false, value
    end
    local kind = not kinds.byType[value] and kinds.find(value)
    local source = kind and instances.save(kind, value)
    if kind and source then
        local name = kinds.savedName(kind)
        state.types[name] = state.types[name] or instances.typeOf(kind)
        return name, source
    end
    return objects.describe(state.world, value)
end

---@param state Encoding
---@param source table
---@param label string|false
---@return integer node
local function addNode(state, source, label)
    local node = state.nodeCount + 1
    state.nodeCount, state.sources[node], state.labels[node] = node, source, label
    return node
end

---@param state Encoding
---@param value any
---@param parent integer
---@param key any
---@return integer word
local function addObject(state, value, parent, key)
    local label, source = describe(state, value)
    if label == nil and state.isForHash then
        label, source = type(value), {}
    elseif label == nil then
        local what = type(value) == "table" and "a table with a metatable" or "a " .. type(value)
        local advice = "give the component 'serialize', or make it transient"
        check.raise("world:saveSnapshot: %s is %s, which cannot be saved; %s", pathOf(state, parent, key), what, advice)
    end
    local word = addNode(state, source, label or false) * 8 + NODE
    state.known[value] = word
    return word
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
---@param number number that is no small integer
---@return integer word
local function addNumber(state, number)
    if handles.types[number] and not state.isForHash then
        local text = not state.known[number] and handles.save(number)
        state.known[number] = text and addString(state, text) * 8 + tags.ASSET or state.known[number]
        if state.known[number] then
            return state.known[number]
        end
    end
    local place = state.numberCount + 1
    state.numberCount, state.numbers[place] = place, number == number and number or 0 / 0
    return place * 8 + NUMBER
end

---@param state Encoding
---@param value any
---@param parent integer
---@param key any
---@return integer
local function wordOf(state, value, parent, key)
    local luaType = type(value)
    if luaType == "number" then
        if value == band(value, LARGEST) and 1 / value > 0 then -- -0 must stay a float
            return value * 8 + INTEGER
        end
        return (addNumber(state, value))
    elseif luaType == "string" then
        return state.known[value] or addString(state, value) * 8 + STRING
    elseif luaType == "boolean" then
        return (value and 8 or 0) + BOOLEAN
    elseif luaType == "cdata" and (ffi.istype("int64_t", value) or ffi.istype("uint64_t", value)) then
        local tag = ffi.istype("int64_t", value) and tags.SIGNED or tags.UNSIGNED
        return addString(state, ffi.string(Unsigned(value), 8)) * 8 + tag
    end
    return state.known[value] or addObject(state, value, parent, key)
end

-- ---- Nodes ----

---@param state Encoding
---@param node integer
---@param label integer a word
---@param length integer of the source's list
---@param others any[] the keys that follow the list
---@param count integer of those
local function putNode(state, node, label, length, others, count)
    local source, at = state.sources[node], state.size
    state.size = at + 2 + (length + count) * 2
    while state.size > state.capacity do
        state.words, state.capacity = packing.grow(state.words, state.capacity)
    end
    local words = state.words
    words[at], words[at + 1] = label, length + count
    for index = 1, length + count do
        local key = index <= length and index or others[index - length]
        words[at + 2 * index] = wordOf(state, key, node, key)
        words[at + 2 * index + 1] = wordOf(state, rawget(source, key), node, key)
    end
end

---Writes the nodes from `node` on, and all that they lead to.
---@param state Encoding
---@param node integer
local function putNodes(state, node)
    while node <= state.nodeCount do
        local length, count, hasObjects = order.keys(state.sources[node], state.keys)
        putNode(state, node, wordOf(state, state.labels[node], node, ""), length, state.keys, count)
        if hasObjects then
            state.postponed[#state.postponed + 1] = node
        end
        node = node + 1
    end
end

---Adds entries to a node that has been written.
---@param state Encoding
---@param owner integer
---@param source table
---@param added any[] their keys
local function extendNode(state, owner, source, added)
    local node = addNode(state, source, state.labels[owner])
    putNode(state, node, owner * 8 + NODE, 0, added, #added)
    putNodes(state, node + 1)
end

---Objects have no order of their own. Entries with such keys come last, when most of those have been numbered.
---@param state Encoding
local function putObjectKeys(state)
    local function identify(object)
        if state.known[object] then
            return ("%010d"):format(state.known[object])
        end
        local label, source = describe(state, object)
        return label or nil, source
    end
    for _, owner in ipairs(state.postponed) do
        extendNode(state, owner, state.sources[owner], order.objectKeys(state.sources[owner], identify))
    end
end

---@param world tecs.World
---@param root table
---@param isForHash boolean
---@return string
local function encodeRoot(world, root, isForHash)
    local state = { world = world, isForHash = isForHash, types = {}, known = {} }
    state.unclaimed = world._unclaimed and world._unclaimed.typeOf or {}
    state.numbers, state.strings, state.sources, state.labels = {}, {}, { root }, { false }
    state.numberCount, state.stringCount, state.nodeCount, state.postponed, state.keys = 0, 0, 1, {}, {}
    state.size, state.words, state.capacity = 0, packing.grow(nil, 0)
    putNodes(state, 1)
    putObjectKeys(state)
    extendNode(state, 1, { types = state.types }, { "types" })
    return (packing.pack(state.words, state.size, state.numbers, state.strings))
end

---The root comes back with `types` besides: the SavedType of each component among the values.
---@param world tecs.World
---@param root table
---@return string
function encode.forSnapshot(world, root)
    return (encodeRoot(world, root, false))
end

---@param world tecs.World
---@param root table
---@return string # in which a value that cannot be saved stands as its Lua type
function encode.forHash(world, root)
    return (encodeRoot(world, root, true))
end

return encode
