-- Converts between Lua values and the types of the C headers: enums are strings, structs are tables, and entities and
-- handles are numbers.
local ffi = require("ffi")
local check = require("tecs.check")
local compile = require("tecs.ffi.compile")
local handles = require("tecs.ffi.handles")
local native = require("tecs.ffi.native")

local marshal = {}

---@alias Converter fun(value: any, what: string): any

---By C type: converters that replace the general ones.
---@type table<string, Converter>
marshal.writers = {}
---@type table<string, fun(value: any): any>
marshal.readers = {}

---@param name string of a C enum
---@return Converter write
---@return fun(value: any): string read
function marshal.enum(name)
    local values, names = {}, {}
    for key, constant in pairs(native.enums[name]) do
        values[key] = native.C[constant]
        names[values[key]] = key
    end
    local function write(value, what)
        return values[value] or check.refuse(value, what, "one of " .. check.list(values))
    end
    local function read(value)
        return names[tonumber(value)]
    end
    return write, read
end

for name in pairs(native.enums) do
    marshal.writers[name], marshal.readers[name] = marshal.enum(name)
end

---@type Converter
function marshal.number(value, what)
    return check.type(value, "number", what)
end

---@type Converter
function marshal.boolean(value, what)
    return check.type(value, "boolean", what)
end

---A 64-bit integer of C's as a Lua number.
marshal.integer = tonumber --[[@as fun(value: any): integer]]

marshal.writers.tecs_entity = check.entity

---@type Converter
function marshal.writers.int(value, what)
    return (check.integer(value, -2 ^ 31, 2 ^ 31 - 1, what))
end

---@type Converter
function marshal.writers.uint32_t(value, what)
    return (check.integer(value, 0, 2 ^ 32 - 1, what))
end

for name in pairs(native.handles) do
    marshal.writers[name] = marshal.writers.uint32_t
end
for name, handleType in pairs(handles.byName) do
    marshal.writers[name], marshal.readers[name] = handles.converters(handleType)
end

---@param text any
---@return string?
function marshal.string(text)
    return text ~= nil and ffi.string(text) or nil
end

---@param declared Declared
---@return boolean
local function isText(declared)
    return declared.type == "tecs_string" or (declared.type == "char" and declared.pointers == 1)
end

---The fields that a table may give, by name and by position.
---@type table<string, table<string|integer, Declared>>
local openFields = setmetatable({}, {
    __index = function(cache, struct)
        cache[struct] = {}
        for position, field in ipairs(native.structs[struct]) do
            if not field.array and (field.pointers == 0 or isText(field)) then
                cache[struct][field.name], cache[struct][position] = field, field
            end
        end
        return cache[struct]
    end,
})

---Writes the fields that `values` has into a C struct, and leaves the others. Its strings stay those of `values`.
---@param target any
---@param struct string
---@param values table by name, or in the order of the fields
---@param what string
---@return any target
function marshal.fill(target, struct, values, what)
    local fields = openFields[struct]
    for key, value in pairs(check.type(values, "table", what)) do
        local field = fields[key]
        if not field then
            local names = {}
            for _, known in pairs(fields) do
                names[known.name] = true
            end
            check.keys({ [key] = value }, names, what)
        end
        target[field.name] = marshal.writer(field)(value, ("%s: '%s'"):format(what, field.name))
    end
    return target
end

-- Compiled code lets go of a value after its last use in Lua, even while a C struct still points into it.
jit.off(marshal.fill)

---@param declared Declared
---@return Converter
function marshal.writer(declared)
    local name = declared.type
    if marshal.writers[name] then
        return marshal.writers[name]
    elseif isText(declared) then
        return check.text
    elseif native.structs[name] then
        return function(values, what)
            return marshal.fill(ffi.new(name), name, values, what)
        end
    end
    return name == "_Bool" and marshal.boolean or marshal.number
end

---@param source any
---@param length integer
---@param read function
---@return any[]
local function readArray(source, length, read)
    local items = {}
    for index = 1, length do
        items[index] = read(source[index - 1])
    end
    return items
end

---The field that holds a pointer's length: for `points`, `pointCount` or else `count`.
---@param struct string
---@param field Declared
---@return string?
function marshal.lengthField(struct, field)
    local fields = openFields[struct]
    local length = field.name:find("s$") and (fields[field.name:sub(1, -2) .. "Count"] or fields.count)
    return length and length.name or nil
end

---Copies a C struct into a table. A pointer and its length become one array, and private pointers are left out.
---@param source any
---@param struct string
---@return table
function marshal.table(source, struct)
    local values, lengths = {}, {}
    for _, field in ipairs(native.structs[struct]) do
        local value, read = source[field.name], marshal.reader(field)
        local length = field.pointers > 0 and not isText(field) and marshal.lengthField(struct, field)
        if length then
            values[field.name], lengths[length] = readArray(value, source[length], read), true
        elseif field.array then
            values[field.name] = readArray(value, ffi.sizeof(value) / ffi.sizeof(field.type), read)
        elseif field.pointers == 0 or isText(field) or (native.structs[field.type] and value ~= nil) then
            values[field.name] = read(value)
        end
    end
    for length in pairs(lengths) do
        values[length] = nil
    end
    return values
end

local NUMBERS = { _Bool = true, double = true, float = true, int = true, size_t = true, tecs_entity = true }

---@param struct string
---@return fun(source: any): table # which LuaJIT can compile if all the fields are plain
local function structReader(struct)
    local entries = {}
    for index, field in ipairs(native.structs[struct]) do
        if field.array or field.pointers > 0 or not NUMBERS[field.type] then
            return function(source)
                return (marshal.table(source, struct))
            end
        end
        entries[index] = ((field.type == "_Bool" and "# = source.#" or "# = tonumber(source.#)"):gsub("#", field.name))
    end
    return compile({ ("function(source) return { %s } end"):format(table.concat(entries, ", ")) }, {})
end

---@type table<string, fun(source: any): table>
local structReaders = {}

---@param declared Declared
---@return fun(value: any): any
function marshal.reader(declared)
    local name = declared.type
    if marshal.readers[name] then
        return marshal.readers[name]
    elseif name == "char" or name == "tecs_string" then
        return marshal.string
    elseif native.structs[name] then
        structReaders[name] = structReaders[name] or structReader(name)
        return structReaders[name]
    end
    return name == "_Bool" and function(value)
        return value
    end or tonumber
end

return marshal
