-- Describes a game's own type to the engine, as the macros of tecs/ecs/type.h do in C.
local ffi = require("ffi")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local native = require("tecs.ffi.native")

local C = native.C
local describe = {}

local MAX_FIELDS = 128

---Field types that the engine knows more about than their size: what stores each, its name and its kind.
local SPECIAL = {
    bool = { "bool", "bool", C.TECS_FIELD_BOOL },
    float = { "float", "float", C.TECS_FIELD_FLOAT },
    double = { "double", "double", C.TECS_FIELD_FLOAT },
    entity = { "int64_t", "tecs_entity", C.TECS_FIELD_ENTITY, single = true },
    string = { "const char *", "tecs_string", C.TECS_FIELD_STRING, single = true },
    tecs_lua_value = { "uint32_t", "tecs_lua_value", C.TECS_FIELD_HANDLE, single = true },
}
SPECIAL.boolean, SPECIAL.number = SPECIAL.bool, SPECIAL.double
for handle in pairs(native.handles) do
    SPECIAL[handle == "tecs_lua_value" and handle or handle:sub(6)] = { "uint32_t", handle, C.TECS_FIELD_HANDLE }
end

---The engine's plain structs, such as tecs_color, with and without the prefix.
local STRUCTS = {}
for name in pairs(native.structs) do
    local description = name:find("^tecs_%l") and not native.handles[name] and C.tecs_type_find(name)
    if description and description ~= nil then
        STRUCTS[name], STRUCTS[name:sub(6)] = name, name
    end
end
for alias, name in pairs({ tiled_point = "tecs_point", tiled_rect = "tecs_rect" }) do
    STRUCTS[alias], STRUCTS["tecs_" .. alias] = name, name
end

---@param ctype ffi.ctype*
---@return integer # a tecs_field_kind
local function kindOfCType(ctype)
    local name = tostring(ctype):match("^ctype<(.*)>$")
    local integer = name:gsub("^unsigned ", ""):gsub("^u?int64_t$", "int")
    if integer == "char" or integer == "short" or integer == "int" then
        return name:find("^u") and C.TECS_FIELD_UINT or C.TECS_FIELD_INT
    end
    return SPECIAL[name] and SPECIAL[name][3] or C.TECS_FIELD_OPAQUE
end

---@param field any the tecs_field to fill, but for its name and offset
---@param declared string|tecs.Component
---@param what string
---@param keep any[] for what the field points to
---@return ffi.ctype* # of one element
local function describeType(field, declared, what, keep)
    local nested = kinds.byType[declared]
    if nested and nested.layout and not nested.layout.hasText then
        field.kind, field.typeName, field.nested = C.TECS_FIELD_STRUCT, nested.c.name, nested.c
        return ffi.typeof(nested.layout.ctype)
    end
    local name, length = check.text(declared, what):match("^%s*(.-)%s*%[(%d+)%]%s*$")
    name = name or declared
    name = STRUCTS[name] or name
    local special = SPECIAL[name]
    local known, ctype = pcall(ffi.typeof, special and special[1] or name)
    local size = known and ffi.sizeof(ctype) or 0
    if size == 0 or name:find("[%[({]") or (length and (tonumber(length) == 0 or special and special.single)) then
        check.raise("%s: a field cannot be of the type '%s'", what, declared)
    end
    keep[#keep + 1] = name
    field.typeName, field.kind = special and special[2] or name, special and special[3] or kindOfCType(ctype)
    field.nested = field.kind == C.TECS_FIELD_HANDLE and C.tecs_type_find(special[2]) or nil
    if STRUCTS[name] then
        field.kind, field.nested = C.TECS_FIELD_STRUCT, C.tecs_type_find(name)
    end
    field.count = length and check.integer(tonumber(length), 1, 2 ^ 20, what .. ": the length") or 0
    return ctype
end

local identifiers = {}

---@param name string
---@return boolean
local function isIdentifier(name)
    identifiers[name] = identifiers[name] or pcall(ffi.typeof, ("struct { char %s; }"):format(name))
    return identifiers[name]
end

---@class Description
---@field c any the tecs_type, which is good while this table is
---@field keep table

---@param name string
---@param fields table[] each a name and a type
---@param flags integer
---@return Description
function describe.type(name, fields, flags)
    name = kinds.nameInC(name)
    local described = ffi.new("tecs_field[?]", #check.sequence(fields, MAX_FIELDS, name .. ": 'fields'") + 1)
    local keep, seen, size, alignment = { name, described }, {}, 0, 1
    for index, pair in ipairs(fields) do
        local field, what = described[index - 1], ("%s: field %d"):format(name, index)
        if type(pair) ~= "table" or type(pair[1]) ~= "string" or not pair[1]:find("^%a[%w_]*$") or seen[pair[1]] then
            check.raise('%s must be a new name and a type, such as {"x", "float"}', what)
        elseif not isIdentifier(pair[1]) then
            check.raise("%s cannot be called '%s', which is a word of C", what, pair[1])
        end
        local ctype = describeType(field, pair[2], name .. "." .. pair[1], keep)
        local align = ffi.alignof(ctype)
        seen[pair[1]], keep[#keep + 1] = true, pair[1]
        field.name, field.size, field.offset = pair[1], ffi.sizeof(ctype), math.ceil(size / align) * align
        size, alignment = field.offset + field.size * math.max(field.count, 1), math.max(alignment, align)
    end
    local c = ffi.new("tecs_type", { name = name, flags = flags, fields = described, alignment = alignment })
    c.size = math.ceil(size / alignment) * alignment
    return { c = c, keep = keep }
end

---C cannot make a table, so it adds a required table component empty, and the world fills that in from `kind.needs`.
---@param kind Kind
---@param description Description
---@param requires any[]? types or instances
local function addRequired(kind, description, requires)
    local what, values = kind.name .. ": 'requires'", ffi.new("const void *[32]")
    local needs = {}
    for index, value in ipairs(check.sequence(requires, 32, what)) do
        local required = kinds.ofValue(value, what)
        description.c.required.at[index - 1] = required.c
        for _, need in ipairs(required.needs or {}) do
            needs[need.kind] = needs[need.kind] or need.prototype
        end
        if required.meta then
            needs[kinds.byType[required.type]] = value
        elseif not kinds.byType[value] then
            local bytes = required.bytes or check.refuse(value, what, "a bare type, since it refers to a world")
            values[index - 1], description.c.requiredValues = bytes(value), values
        end
    end
    description.keep.values, kind.needs = values, next(needs) and {} or nil
    for index, needed in ipairs(kinds.sorted(needs)) do
        kind.needs[index] = { kind = needed, prototype = needs[needed] }
    end
end

---Tells C the former names of the type and of a struct's fields. The renamed fields of a table component are handled in
---Lua.
---@param kind Kind
---@param description Description
local function addFormerNames(kind, description)
    local names = {}
    for _, name in ipairs(kind.formerNames or {}) do
        names[#names + 1] = { name = kinds.nameInC(name) }
    end
    for _, field in ipairs(not kind.fields and kind.formerFields and check.sorted(kind.formerFields) or {}) do
        for _, name in ipairs(kind.formerFields[field]) do
            names[#names + 1] = { field = field, name = name }
        end
    end
    names[#names + 1] = {}
    description.keep.names, description.keep.list = names, ffi.new("tecs_former_name[?]", #names, names)
    description.c.formerNames = names[2] and description.keep.list
end

---@param kind Kind gets `c`, `size` and `needs`
---@param description Description
---@param requires any[]?
function describe.register(kind, description, requires)
    addRequired(kind, description, requires)
    addFormerNames(kind, description)
    kind.c, kind.size = C.tecs_type_register(description.c), description.c.size
    if kind.c == nil then
        check.raise("%s", (ffi.string(C.tecs_error()):gsub("^tecs_[%w_]+: ", "")))
    end
end

return describe
