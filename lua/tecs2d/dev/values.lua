-- Lua values as the inspector's JSON, and back. No metamethod of the game's is called.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")
local kinds = require("tecs.kinds")
local store = require("tecs.world.store")
local tools = require("tecs2d.dev.tools")

local values = {}

local MAX_DEPTH = 8
local MAX_KEYS = 2000 -- of one table
local MAX_SHOWN = 10000 -- values in one component or resource

---A table, a key, and the value to put there; or a struct, its size, and the bytes to put there.
---@alias tecs2d.Write any[]

-- ---- What a value holds ----

---@param value any
---@return Kind? # if it is an instance of a component
local function kindOf(value)
    if type(value) == "cdata" then
        local kind = kinds.find(value)
        return kind and kind.layout and kind or nil
    end
    return type(value) == "table" and kinds.find(value) or nil
end

---The engine's own objects, such as worlds and queries, are not looked into.
---@param value any
---@return boolean
function values.hasFields(value)
    if type(value) ~= "table" then
        return kindOf(value) ~= nil
    end
    return not (store.bridges[value] or kinds.byType[value] or store.bridges[rawget(value, "_world") or false])
end

---@param key any
---@return string? # nil for a key that has no name, such as a table
local function nameOf(key)
    local kind = type(key)
    return (kind == "string" or kind == "number" or kind == "boolean") and tostring(key) or nil
end

---@param holder table
---@param kind? Kind
---@return table<string, any>? # the keys by name, with a component's declared fields; nil if there are too many
---@return integer? length if it is a list
local function keysOf(holder, kind)
    local keys, count = {}, 0
    for field in pairs(kind and kind.fields or {}) do
        keys[field] = field
    end
    for key in next, holder do
        count = count + 1
        if count > MAX_KEYS then
            return nil
        elseif nameOf(key) then
            keys[nameOf(key)] = key
        end
    end
    for index = 1, count do
        if rawget(holder, index) == nil then
            return keys
        end
    end
    return keys, count > 0 and not kind and count or nil
end

-- ---- Writing ----

---@class tecs2d.Walk
---@field out any the tecs_json_writer
---@field open table<any, true> the tables around the present value
---@field left integer how many more values may be shown

local writeValue

---@param walk tecs2d.Walk
---@param key string?
---@param holder any
---@param kind Kind?
---@param depth integer
local function writeFields(walk, key, holder, kind, depth)
    if kind and kind.layout then
        return tools.tecs_inspector_write_struct(current.game._app, key, kind.c, holder)
    end
    local out, keys, length = walk.out, keysOf(holder, kind)
    if not keys then
        return tools.tecs_json_put_text(out, key, ("<a table of more than %d items>"):format(MAX_KEYS))
    elseif length then
        tools.tecs_json_begin_list(out, key)
        for index = 1, length do
            writeValue(walk, nil, rawget(holder, index), depth + 1)
        end
        return tools.tecs_json_end_list(out)
    end
    local names = {}
    for name in pairs(keys) do
        names[#names + 1] = name
    end
    table.sort(names)
    tools.tecs_json_begin_object(out, key)
    for _, name in ipairs(names) do
        local value = rawget(holder, keys[name])
        if name == "target" and kind and kind.relationship then
            tools.tecs_json_put_entity(out, name, tonumber(value) or 0)
        else
            writeValue(walk, name, value, depth + 1)
        end
    end
    tools.tecs_json_end_object(out)
end

---@param walk tecs2d.Walk
---@param key string?
---@param value any
---@param depth integer
function writeValue(walk, key, value, depth)
    walk.left = walk.left - 1
    if type(value) == "nil" then
        tools.tecs_json_put_null(walk.out, key)
    elseif type(value) == "boolean" then
        tools.tecs_json_put_bool(walk.out, key, value)
    elseif type(value) == "number" then
        tools.tecs_json_put_number(walk.out, key, value)
    elseif type(value) == "string" then
        tools.tecs_json_put_bytes(walk.out, key, value, #value)
    elseif not values.hasFields(value) or walk.open[value] or depth > MAX_DEPTH or walk.left < 0 then
        tools.tecs_json_put_text(walk.out, key, ("<%s>"):format(type(value)))
    else
        walk.open[value] = true
        writeFields(walk, key, value, kindOf(value), depth)
        walk.open[value] = nil
    end
end

---@param out any a tecs_json_writer
---@param holder any a value that has fields
---@param kind? Kind whose fields it has, if it is no instance
function values.write(out, holder, kind)
    writeFields({ out = out, open = { [holder] = true }, left = MAX_SHOWN }, nil, holder, kind or kindOf(holder), 0)
end

-- ---- Reading ----

---@param json any a tecs_json
---@return fun(): any?, string? # each item, and its key in an object
local function itemsOf(json)
    local item = json.first
    return function()
        local this = item
        if this ~= nil then
            item = this.next
            return this, this.key ~= nil and ffi.string(this.key) or nil
        end
    end
end

---@param json any
---@return boolean
local function isContainer(json)
    return json.kind == tools.TECS_JSON_LIST or json.kind == tools.TECS_JSON_OBJECT
end

---@param json any
---@return any
local function decode(json)
    if isContainer(json) then
        local result, index = {}, 0
        for item, key in itemsOf(json) do
            index = index + 1
            result[key or index] = decode(item)
        end
        return result
    elseif json.kind == tools.TECS_JSON_BOOL then
        return json.number ~= 0
    end
    return json.kind == tools.TECS_JSON_NUMBER and json.number or json.text ~= nil and ffi.string(json.text) or nil
end

local number = ffi.new("double[1]")

---A value keeps its type, except that nil and false may become anything, and anything may become nil.
---@param writes tecs2d.Write[]
---@param holder any
---@param key any
---@param json any
---@param path string
local function planField(writes, holder, key, json, path)
    local old, new = rawget(holder, key), decode(json)
    if values.hasFields(old) and isContainer(json) then
        return values.plan(writes, old, json, path)
    elseif old and not nameOf(old) and tostring(new):find("^<.*>$") then
        return -- as it was shown
    elseif type(old) == "number" and tools.tecs_json_real(json, number) then
        new = number[0]
    end
    if type(old) ~= type(new) and old and new ~= nil then
        local isPlain = nameOf(old) or values.hasFields(old)
        error(("%s: %s"):format(path, isPlain and "must be a " .. type(old) or "cannot be set"), 0)
    end
    writes[#writes + 1] = { holder, key, new }
end

---@param writes tecs2d.Write[]
---@param holder table
---@param length integer
---@param json any a list
---@param path string
local function planList(writes, holder, length, json, path)
    local index = 0
    for item in itemsOf(json) do
        planField(writes, holder, index + 1, item, ("%s[%d]"):format(path, index))
        index = index + 1
    end
    for excess = length, index + 1, -1 do
        writes[#writes + 1] = { holder, excess }
    end
end

---@param writes tecs2d.Write[]
---@param struct any
---@param kind Kind
---@param json any
---@param path string
local function planStruct(writes, struct, kind, json, path)
    local copy = ffi.new("double[?]", math.ceil(kind.size / 8))
    ffi.copy(copy, struct, kind.size)
    if not tools.tecs_inspector_read_struct(current.game._app, kind.c, json, copy) then
        error(("%s: %s"):format(path, ffi.string(C.tecs_error())), 0)
    end
    writes[#writes + 1] = { struct, kind.size, copy }
end

---Checks the given fields, and notes how they would change a value. It raises an error if one is wrong.
---@param writes tecs2d.Write[]
---@param holder any a value that has fields
---@param json any a tecs_json
---@param path string
function values.plan(writes, holder, json, path)
    local kind = kindOf(holder)
    if kind and kind.layout then
        return planStruct(writes, holder, kind, json, path)
    end
    local keys, length = keysOf(holder, kind)
    if not keys then
        error(("%s: has more than %d items, and cannot be set"):format(path, MAX_KEYS), 0)
    elseif json.kind == tools.TECS_JSON_LIST and (length or not kind and next(holder) == nil) then
        return planList(writes, holder, length or 0, json, path)
    elseif json.kind ~= tools.TECS_JSON_OBJECT then
        error(("%s: must be an object of fields"):format(path), 0)
    end
    local isClosed = length or kind and next(kind.fields or {})
    for item, name in itemsOf(json) do
        local key = keys[name]
        if length then -- JSON counts from 0
            key = name:find("^%d+$") and keys[tostring(name + 1)] or nil
        end
        if key == nil and isClosed then
            error(("%s has no %s `%s`"):format(path, length and "element" or "field", name), 0)
        elseif not (name == "target" and kind and kind.relationship) then -- which C has checked
            planField(writes, holder, key == nil and name or key, item, path .. "." .. name)
        end
    end
end

---@param writes tecs2d.Write[]
function values.commit(writes)
    for _, write in ipairs(writes) do
        if type(write[1]) == "table" then
            rawset(write[1], write[2], write[3])
        else
            ffi.copy(write[1], write[3], write[2])
        end
    end
end

return values
