-- Makes an FFI struct, with checked fields, from the engine's description of a type.
local ffi = require("ffi")
local check = require("tecs.check")
local compile = require("tecs.ffi.compile")
local handles = require("tecs.ffi.handles")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")
local store = require("tecs.world.store")
local texts = require("tecs.ffi.texts")

local C = native.C
local struct = {}

---@class Member
---@field name string
---@field storage string its name in the struct, which differs where Lua sees a converted value
---@field label string for messages
---@field ctype string
---@field count integer of an array; otherwise 0
---@field first integer the index in C of the first item of a Lua list
---@field declared string its type in the description
---@field accepts? type the Lua type that needs no further check
---@field limit? number of a field that is too small for some entities: numbers from here on need that check after all
---@field range? number[] the least and the greatest value of an integer of 32 bits or fewer
---@field write Converter
---@field read? fun(stored: any): any
---@field fill? fun(target: any, value: any) writes the field in place of the general rules
---@field text? boolean
---@field nested? Layout

---@class Layout
---@field name string
---@field ctype string
---@field members Member[]
---@field byName table<string, Member>
---@field body? string the text of its members
---@field methods? table once it is finished
---@field hasText? boolean
---@field isPlain? boolean it is a struct of the headers, such as tecs_color, as the FFI has it anyway
---@field defaults any? NULL for zeros

local declared = 0

---@param name string
---@return string
local function camelCase(name)
    return (name:gsub("_(%w)", string.upper))
end

---Makes a writer that accepts whatever the FFI can convert, for pointers and 64-bit integers.
---@param ctype string
---@return Converter
local function opaqueWriter(ctype)
    local probe = ffi.new(ffi.typeof("$[1]", ffi.typeof(ctype)))
    return function(value, what)
        local fits = type(value) ~= "string" and pcall(function()
            probe[0] = value
        end)
        return fits and value or check.refuse(value, what, "a " .. ctype)
    end
end

---@param member Member an array
---@param readItem fun(stored: any): any
---@return fun(array: any): table # which stands in front of the array, and converts its items
local function convertingArray(member, readItem)
    local function checked(index)
        return (check.integer(index, 0, member.count - 1, "an index of " .. member.label))
    end
    local meta = {
        _shown = "an array",
        __index = function(proxy, index)
            return (readItem(proxy._items[checked(index)]))
        end,
        __newindex = function(proxy, index, value)
            proxy._items[checked(index)] = member.write(value, member.label)
        end,
    }
    return function(array)
        return (setmetatable({ _items = array }, meta))
    end
end

---Ids are plain numbers, so a number is taken for one if there is such an asset, or that entity is alive.
---@param number number
---@return string? # the type of field that holds it
local function nounOfId(number)
    if handles.types[number] then
        return (handles.types[number].name:gsub("^tecs_", ""))
    end
    for _, bridge in pairs(store.bridges) do
        if C.tecs_lua_alive(bridge, number) then
            return "entity"
        end
    end
end

---Makes a number field of 32 bits or fewer refuse an entity or an asset that it would turn into another.
---@param member Member
---@param field any a tecs_field
local function refuseLargeIds(member, field)
    local probe, values = ffi.new(member.ctype .. "[1]"), 2 ^ (field.size * 8)
    if field.kind == C.TECS_FIELD_FLOAT then
        member.limit = 2 ^ 24
    else
        member.range = field.kind == C.TECS_FIELD_INT and { -values / 2, values / 2 - 1 } or { 0, values - 1 }
        member.limit = member.range[2] + 1
    end
    member.write = function(value, what)
        if marshal.number(value, what) >= member.limit then
            probe[0] = value
            local noun = probe[0] ~= value and nounOfId(value)
            if noun then
                local message = '%s is of the type %s, too small for the %s %.0f; declare it as "%s"'
                check.raise(message, what, member.declared, noun, value, noun)
            end
        end
        return value
    end
end

---@param member Member
---@param field any a tecs_field
local function chooseStorage(member, field)
    local kind, typeName = field.kind, ffi.string(field.typeName)
    member.ctype, member.accepts, member.write, member.declared = typeName, "number", marshal.number, typeName
    if kind == C.TECS_FIELD_BOOL then
        member.ctype, member.accepts, member.write = "bool", "boolean", marshal.boolean
    elseif kind == C.TECS_FIELD_HANDLE then
        member.ctype, member.accepts, member.write = "uint32_t", nil, marshal.writers[typeName]
        member.read = marshal.readers[typeName]
        if member.read and member.count > 0 then
            member.read = convertingArray(member, member.read)
        end
    elseif kind == C.TECS_FIELD_ENTITY then
        member.ctype, member.accepts, member.read, member.write = "int64_t", nil, tonumber, check.entity
    elseif kind == C.TECS_FIELD_STRING then
        member.ctype, member.accepts, member.text = "const char *", nil, true
        member.read, member.write = struct.readText, check.text
    elseif kind == C.TECS_FIELD_STRUCT then
        member.nested = (kinds.byIndex[field.nested.index] or {}).layout
        if not member.nested then
            member.nested = struct.layout(field.nested, member.label)
            if not member.nested.isPlain then
                struct.finish(member.nested, {}, {})
            end
        end
        member.ctype, member.accepts = member.nested.ctype, nil
    elseif native.enums[typeName] then
        member.ctype, member.accepts = ("uint%d_t"):format(field.size * 8), nil
        member.read, member.write = marshal.readers[typeName], marshal.writers[typeName]
    elseif kind == C.TECS_FIELD_OPAQUE or (field.size == 8 and kind ~= C.TECS_FIELD_FLOAT) then
        member.accepts, member.write = nil, opaqueWriter(typeName)
    elseif field.size < 8 then
        refuseLargeIds(member, field)
    end
end

---@param text any
---@return string
function struct.readText(text)
    return marshal.string(text) or ""
end

---Declares the struct.
---@param description any a tecs_type
---@param name string for messages
---@param former? Layout is given again if it has the same fields, since LuaJIT never frees a C type
---@return Layout
function struct.layout(description, name, former)
    declared = declared + 1
    local ofEngine = native.described[ffi.string(description.name)]
    local layout = { name = name, members = {}, byName = {}, defaults = description.defaults }
    layout.ctype = ("struct tecs_%s_%d"):format(name:gsub("[^%w]", "_"), declared)
    local lines, field, cName = {}, description.fields, ffi.string(description.name)
    layout.isPlain = cName:find("^tecs_%l") and native.structs[cName] and true
    while field.name ~= nil do
        local member = { name = ffi.string(field.name), count = field.count, first = 0 }
        member.name = ofEngine and camelCase(member.name) or member.name
        member.label = name .. "." .. member.name
        chooseStorage(member, field)
        member.storage = member.read and "_" .. member.name or member.name
        member.storage = member.storage == "_kind" and "_kind_" or member.storage -- every instance has a `_kind`
        lines[#lines + 1] = ("/* %s */ %s %s%s;"):format(
            member.declared:gsub("%*", "^"),
            member.ctype,
            member.storage,
            member.count > 0 and ("[%d]"):format(member.count) or ""
        )
        layout.hasText, layout.isPlain = layout.hasText or member.text, layout.isPlain and not member.read
        layout.members[#lines], layout.byName[member.name] = member, member
        field = field + 1
    end
    layout.body = table.concat(lines, " ")
    if former and former.body == layout.body then
        return former
    elseif layout.isPlain then
        layout.ctype = cName
        return layout
    end
    ffi.cdef(("%s { %s };"):format(layout.ctype, layout.body))
    assert(ffi.sizeof(layout.ctype) == description.size, name)
    return layout
end

---@param target any
---@param member Member
---@param values any[]
local function assignArray(target, member, values)
    for index, value in pairs(check.type(values, "table", member.label)) do
        local at = check.integer(index, 1, member.count - member.first, "an index of " .. member.label)
            - 1
            + member.first
        if member.nested then
            struct.fill(target[at], member.nested, value)
        else
            target[at] = member.write(value, member.label)
        end
    end
end

---@param target any
---@param member Member
---@param value any
local function assign(target, member, value)
    if member.fill then
        member.fill(target, value)
    elseif member.count > 0 then
        assignArray(target[member.storage], member, value)
    elseif member.nested then
        struct.fill(target[member.storage], member.nested, value)
    else
        target[member.storage] = member.write(value, member.label)
        if member.text then
            texts.anchor(target, member, value)
        end
    end
end
struct.assign = assign

---@param target any
---@param layout Layout
---@param values any a table, by name or in the order of the fields; or an instance
---@return any target
function struct.fill(target, layout, values)
    local kind = kinds.find(values)
    if kind and kind.layout == layout and not (layout.hasText or kinds.byType[values]) then
        ffi.copy(target, kind.bytes(values), ffi.sizeof(layout.ctype) --[[@as integer]])
        return target
    elseif layout.isPlain and ffi.istype(layout.ctype, values) then
        ffi.copy(target, values, ffi.sizeof(layout.ctype) --[[@as integer]])
        return target
    end
    for key, value in pairs(check.type(values, "table", layout.name)) do
        local member = layout.byName[key] or layout.members[key]
        if not member then
            check.keys({ [key] = value }, layout.byName, layout.name)
        end
        assign(target, member, value)
    end
    return target
end

---Each inlined field takes two of the 60 upvalues that a function may have.
local MOST_INLINED = 24

---Puts a test for each converted field before the general accessors. Compiled code drops those tests, where it would
---have to keep a look-up of the member in a table.
---@param layout Layout
---@param meta table with the general __index and __newindex
local function inlineAccessors(layout, meta)
    local reads, writes = { "function(self, key)" }, { "function(self, key, value)" }
    local upvalues = { index = meta.__index, newindex = meta.__newindex }
    for number, member in ipairs(layout.members) do
        if member.read and member.count == 0 and #reads <= MOST_INLINED then
            local test, field = ("if key == %q then"):format(member.name), ("self[%q]"):format(member.storage)
            upvalues["read" .. number], upvalues["write" .. number] = member.read, member.write
            reads[#reads + 1] = ("%s return (read%d(%s)) end"):format(test, number, field)
            writes[#writes + 1] = not member.text
                and ("%s %s = write%d(value, %q) return end"):format(test, field, number, member.label) or nil
        end
    end
    if reads[2] then
        reads[#reads + 1], writes[#writes + 1] = "return (index(self, key)) end", "newindex(self, key, value) end"
        meta.__index, meta.__newindex = compile(reads, upvalues), compile(writes, upvalues)
    end
end

---Gives the struct its methods, and the accessors of converted fields.
---@param layout Layout
---@param methods table
---@param metamethods table
function struct.finish(layout, methods, metamethods)
    local byName, meta, instanceType = layout.byName, {}, tonumber(ffi.typeof(layout.ctype))
    for name, method in pairs(metamethods) do
        meta[name] = method
    end
    -- The FFI calls these two for names that are not members of the struct. They must handle members too, since code
    -- that LuaJIT compiled for a variable key comes here with any name.
    function meta.__newindex(self, key, value)
        local member = byName[key] or check.raise("%s has no field '%s'", layout.name, tostring(key))
        if member.text and tonumber(ffi.typeof(self)) ~= instanceType then -- a reference into a column, not an instance
            self[member.storage] = check.text(value, member.label)
            texts.hold(value)
        else
            assign(self, member, value)
        end
    end
    local function index(self, key)
        local member = byName[key]
        if member and member.read then
            return (member.read(self[member.storage]))
        elseif member then
            return self[member.storage]
        end
        local method = methods[key]
        if method == nil then
            check.raise("%s has no field '%s'", layout.name, tostring(key))
        end
        return method
    end
    meta.__index = methods
    for _, member in ipairs(layout.members) do
        meta.__index = member.read and index or meta.__index
    end
    inlineAccessors(layout, meta)
    ffi.metatype(layout.ctype, meta)
end

return struct
