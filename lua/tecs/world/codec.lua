-- Lua values as bytes. Tables that are shared, or that hold themselves, come back that way.
--
-- A value is flattened into a list of nodes, which string.buffer then encodes. A node is a kind's name, or false, and
-- then keys and values in turn; a table among those is {its node's number}.
local ffi = require("ffi")
local buffer = require("string.buffer")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local tables = require("tecs.types.tables")

local codec = {}

---@class Flattening
---@field nodes any[][]
---@field sources table[] what each node is made from
---@field numbers table<any, integer>
---@field parents integer[] for messages: the node that holds each node
---@field keys any[] and its key there

---@param state Flattening
---@param node integer
---@param key any
---@return string
local function pathOf(state, node, key)
    local name = state.nodes[node][1]
    local step = type(key) == "string" and "." .. key or ("[%s]"):format(tostring(key))
    if node == 1 then
        return tostring(key)
    end
    return (name or pathOf(state, state.parents[node], state.keys[node])) .. step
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

---@param value any a table or a cdata
---@return string|false|nil name of its kind; nil if it cannot be saved
---@return any source what stands in the node
local function describe(value)
    if type(value) == "cdata" then
        local kind = kinds.find(value)
        return kind and kind.key, kind and fieldsOf(value, kind.layout)
    end
    local meta = getmetatable(value)
    local kind = kinds.byMetatable[meta]
    if not meta then
        return false, value
    elseif kind and kind.meta == meta then
        return kind.key, kind.serialize and { (kind.serialize(value)) } or value
    end
    return nil, nil
end

local PLAIN = { boolean = true, number = true, string = true }

---@param state Flattening
---@param value any
---@param parent integer
---@param key any
---@return any
local function flatten(state, value, parent, key)
    local luaType = type(value)
    if PLAIN[luaType] or (luaType == "cdata" and (ffi.istype("int64_t", value) or ffi.istype("uint64_t", value))) then
        return value
    elseif not state.numbers[value] then
        local name, source
        if luaType == "table" or luaType == "cdata" then
            name, source = describe(value)
        end
        if name == nil then
            local what = luaType == "table" and "a table with a metatable" or "a " .. luaType
            local advice = "give the component 'serialize', or make it transient"
            check.raise(
                "world:saveSnapshot: %s is %s, which cannot be saved; %s",
                pathOf(state, parent, key),
                what,
                advice
            )
        end
        local number = #state.nodes + 1
        state.numbers[value], state.nodes[number], state.sources[number] = number, { name }, source
        state.parents[number], state.keys[number] = parent, key
    end
    return { state.numbers[value] }
end

---@param root table
---@return string
function codec.encode(root)
    local state = { nodes = { { false } }, sources = { root }, numbers = {}, parents = {}, keys = {} }
    local number = 1
    while state.nodes[number] do
        local node, size = state.nodes[number], 1
        for key, value in next, state.sources[number] do
            node[size + 1], node[size + 2] = flatten(state, key, number, key), flatten(state, value, number, key)
            size = size + 2
        end
        number = number + 1
    end
    return buffer.encode(state.nodes)
end

---@param world tecs.World
---@param kind Kind
---@param object table with the saved fields
---@return any
local function revive(world, kind, object)
    if kind.layout then
        for key in pairs(object) do
            object[key] = kind.layout.byName[key] and object[key]
        end
        return kind.fromFields(object)
    elseif kind.serialize or kind.deserialize then
        local data = kind.serialize and object[1] or not kind.serialize and object or nil
        local instance = kind.deserialize and kind.deserialize(world, data) or kind.type.new(data)
        if getmetatable(instance) ~= kind.meta then
            check.refuse(instance, ("what the 'deserialize' of %s returns"):format(kind.name), "a " .. kind.name)
        end
        return instance
    end
    for field, default in pairs(kind.defaults or {}) do
        if object[field] == nil then
            object[field] = tables.copyDefault(default)
        end
    end
    return setmetatable(object, kind.meta)
end

---@param bytes string
---@return any[][] nodes
---@return table[] objects
---@return table[][] holders for each object, the tables and keys that refer to it
local function unflatten(bytes)
    local nodes, objects, holders = buffer.decode(bytes), {}, {}
    for number in ipairs(nodes) do
        objects[number], holders[number] = {}, {}
    end
    for number, node in ipairs(nodes) do
        for at = 2, #node, 2 do
            local key, value = node[at], node[at + 1]
            key = type(key) == "table" and objects[key[1]] or key
            if type(value) == "table" then
                table.insert(holders[value[1]], { objects[number], key })
                value = objects[value[1]]
            end
            objects[number][key] = value
        end
    end
    return nodes, objects, holders
end

-- When a compiled buffer.decode fails, the LuaJIT of LÖVE 11.4 writes the message over a live slot of the stack.
jit.off(unflatten)

---@param world tecs.World
---@param bytes string
---@return table? root nil if the bytes are damaged
function codec.decode(world, bytes)
    local ok, nodes, objects, holders = pcall(unflatten, bytes)
    if not ok then
        return nil
    end
    -- Backwards, so that what an instance holds is complete when it is made.
    for number = #nodes, 2, -1 do
        local name = nodes[number][1]
        local kind = kinds.byName[name] -- C drops a component that the game no longer declares
        local instance = kind and revive(world, kind, objects[number])
        for _, holder in ipairs(kind and holders[number] or {}) do
            holder[1][holder[2]] = instance
        end
    end
    return objects[1]
end

return codec
