-- Takes a component's instance apart into plain fields, and makes one of today's declaration from such fields.
local ffi = require("ffi")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local struct = require("tecs.ffi.struct")
local tables = require("tecs.types.tables")

local instances = {}

---What a snapshot says about a component.
---@class SavedType
---@field name? string
---@field fields? table<string, true> those that it declared; format 1 does not say
---@field serialized? boolean an instance is saved as { what `serialize` gave }

---@alias Note fun(format: string, ...: any) adds a line to the restore's report

---@type SavedType
local UNKNOWN = {}

-- ---- Saving ----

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

---@param kind Kind
---@param instance any
---@return table? # nil if it cannot be saved
function instances.save(kind, instance)
    if kind.layout then
        return (fieldsOf(instance, kind.layout))
    elseif kind.serialize then
        return { (kind.serialize(instance)) }
    end
    return (kind.meta or kind.scalar) and instance or nil
end

---@param kind Kind
---@return SavedType
function instances.typeOf(kind)
    local fields = {}
    for name in pairs(kind.layout and kind.layout.byName or kind.fields or { value = true }) do
        fields[name] = true
    end
    return { name = kinds.savedName(kind), fields = fields, serialized = kind.serialize ~= nil }
end

-- ---- Structs ----

local fillStruct, renameFields

---@param layout Layout of a struct within another
---@param values table which the game's other tables may share
---@return table # the values under the names that its fields have today
local function renamed(layout, values)
    local kind = kinds.byName[layout.name]
    if not (kind and kind.layout == layout and kind.formerFields) then
        return values
    end
    local copy = {}
    for key, value in pairs(values) do
        copy[key] = value
    end
    renameFields(kind, copy, UNKNOWN)
    return copy
end

---@param member Member of numbers
---@param value any a number or a 64-bit integer
---@param note Note
---@return number
local function nearestNumber(member, value, note)
    local nearest = tonumber(value) --[[@as number]]
    if member.range then
        nearest = math.max(member.range[1], math.min(member.range[2], value == value and math.modf(nearest) or 0))
    end
    if nearest ~= value and (member.range or value == value) then
        note("%s holds a number that does not fit, and has the nearest that does", member.label)
    end
    return nearest
end

---@param target any a struct or an array
---@param key string|integer
---@param member Member
---@param value any
---@param note Note
local function storeValue(target, key, member, value, note)
    local isNumber = type(value) == "number" or ffi.istype("int64_t", value) or ffi.istype("uint64_t", value)
    if member.nested and type(value) == "table" and not getmetatable(value) then
        return fillStruct(target[key], member.nested, renamed(member.nested, value), note)
    elseif member.accepts == "number" and isNumber then
        value = nearestNumber(member, value, note)
    end
    local stored = pcall(function()
        if member.nested then
            struct.fill(target[key], member.nested, value)
        elseif member.count > 0 then
            target[key] = member.write(value, member.label)
        else
            struct.assign(target, member, value)
        end
    end)
    if not stored then
        note("%s cannot hold the saved %s, and has its default", member.label, type(value))
    end
end

---@param array any
---@param member Member
---@param values any
---@param note Note
local function fillArray(array, member, values, note)
    if type(values) ~= "table" then -- a snapshot does not tell an array of one from a single value
        values = { values }
    end
    for index, value in pairs(values) do
        if type(index) == "number" and index >= 1 and index <= member.count - member.first and index % 1 == 0 then
            storeValue(array, index - 1 + member.first, member, value, note)
        else
            note("%s has no room for all of the saved items", member.label)
        end
    end
end

---@param target any
---@param layout Layout
---@param values table
---@param note Note
function fillStruct(target, layout, values, note)
    for key, value in pairs(values) do
        local member = layout.byName[key] or layout.members[key]
        if not member then
            note("%s.%s is no longer declared, and is dropped", layout.name, tostring(key))
        elseif member.count > 0 then
            fillArray(target[member.storage], member, value, note)
        else
            storeValue(target, member.storage, member, value, note)
        end
    end
end

-- ---- Tables ----

---A name may have passed to a new field. The saved one then belongs to the renamed field, as in C.
---@param kind Kind
---@param name string
---@param wasSaved fun(name: string): any
---@return string? # the name under which the field was saved
local function savedNameOf(kind, name, wasSaved)
    local isOwn = wasSaved(name)
    for other, formers in pairs(kind.formerFields or {}) do
        for _, former in ipairs(formers) do
            isOwn = isOwn and (former ~= name or wasSaved(other))
        end
    end
    for _, former in ipairs(not isOwn and kind.formerFields and kind.formerFields[name] or {}) do
        if wasSaved(former) then
            return former
        end
    end
    return isOwn and name or nil
end

---@param kind Kind
---@param values table
---@param saved SavedType
function renameFields(kind, values, saved)
    local function wasSaved(name)
        return saved.fields and saved.fields[name] or values[name] ~= nil
    end
    local sources, moved = {}, {}
    for name in pairs(kind.formerFields) do
        sources[name] = savedNameOf(kind, name, wasSaved)
    end
    for name, source in pairs(sources) do
        moved[name] = values[source]
    end
    for _, source in pairs(sources) do
        values[source] = nil
    end
    for name in pairs(sources) do
        values[name] = moved[name]
    end
end

---Which fields are newer than the snapshot. Only those take their defaults, so that a saved nil stays nil.
---@param kind Kind
---@param saved SavedType
---@param note Note
---@return string[]
local function newFields(kind, saved, note)
    local before, matched, added = saved.fields or {}, {}, {}
    local function wasSaved(name)
        return before[name]
    end
    for name in pairs(kind.fields) do
        local source = savedNameOf(kind, name, wasSaved)
        if source then
            matched[source] = true
        elseif kind.defaults[name] ~= nil then
            added[#added + 1] = name
        end
    end
    for name in pairs(before) do
        if not matched[name] then
            note("%s.%s is no longer declared; its value stays in the table", kind.name, tostring(name))
        end
    end
    return added
end

---@type table<SavedType, table<Kind, string[]>>
local addedSince = setmetatable({}, { __mode = "k" })

---@param kind Kind
---@param values table becomes the instance
---@param saved SavedType
---@param note Note
---@return table
local function completeTable(kind, values, saved, note)
    addedSince[saved] = addedSince[saved] or {}
    local added = addedSince[saved][kind] or newFields(kind, saved, note)
    addedSince[saved][kind] = added
    for index = 1, #added do
        if values[added[index]] == nil then
            values[added[index]] = tables.copyDefault(kind.defaults[added[index]])
        end
    end
    return (setmetatable(values, kind.meta))
end

---@param world tecs.World
---@param kind Kind
---@param data any
---@return table
local function deserialize(world, kind, data)
    local instance = kind.deserialize and kind.deserialize(world, data) or kind.type.new(data)
    if getmetatable(instance) ~= kind.meta then
        check.refuse(instance, ("what the 'deserialize' of %s returns"):format(kind.name), "a " .. kind.name)
    end
    return instance
end

-- ---- Any form ----

---@param kind Kind
---@param values table
---@param note Note
---@return any
local function makeScalarOrTag(kind, values, note)
    local onlyKey = next(values, (next(values))) == nil and next(values)
    local used = kind.scalar and (values.value ~= nil and "value" or onlyKey)
    used = type(values[used]) == kind.scalar and used
    for key in pairs(values) do
        if key ~= used then
            note("%s.%s has no place in the component any longer, and is dropped", kind.name, tostring(key))
        end
    end
    if used then
        return (kind.type(values[used]))
    end
    return kind.type
end

---@param kind Kind
---@return boolean # whether making an instance calls the game's code
function instances.needGameCode(kind)
    return (kind.serialize or kind.deserialize) ~= nil
end

---@param world tecs.World
---@param kind Kind
---@param values table what was saved; it becomes the instance where it can
---@param saved SavedType
---@param note Note
---@return any
function instances.make(world, kind, values, saved, note)
    local serialized = saved.serialized or saved.serialized == nil and kind.serialize and not saved.fields
    if serialized and instances.needGameCode(kind) then
        return (deserialize(world, kind, values[1]))
    elseif serialized then
        note("%s has no 'deserialize' any longer; what was saved is taken for its fields", kind.name)
        local data = table.remove(values, 1)
        for key, value in next, type(data) == "table" and data or {} do
            values[key] = value
        end
        saved = UNKNOWN
    end
    if kind.formerFields then
        renameFields(kind, values, saved)
    end
    if kind.layout then
        local instance = kind.fromFields({})
        fillStruct(instance, kind.layout, values, note)
        return instance
    elseif kind.deserialize and not kind.serialize then
        return (deserialize(world, kind, values))
    elseif kind.meta then
        return (completeTable(kind, values, saved, note))
    end
    return (makeScalarOrTag(kind, values, note))
end

return instances
