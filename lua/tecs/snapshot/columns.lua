-- Reads the saved components that C cannot restore: those that are not declared yet, and those that have changed
-- between a table and a struct. Lua carries their values over by the names of the fields.
local ffi = require("ffi")
local instances = require("tecs.snapshot.instances")
local kinds = require("tecs.kinds")
local native = require("tecs.ffi.native")
local unclaimed = require("tecs.snapshot.unclaimed")

local C = native.C
local columns = {}

local POINTERS = {}
for _, size in ipairs({ 1, 2, 4, 8 }) do
    POINTERS[size] = ffi.typeof(("const uint%d_t *"):format(size * 8))
    POINTERS[-size] = ffi.typeof(("const int%d_t *"):format(size * 8))
end

---@param saved any a tecs_lua_saved
---@param bytes any of a string or a handle
---@return string?
local function textAt(saved, bytes)
    local place = ffi.cast(POINTERS[4], bytes)[0]
    return place >= 1 and place <= saved.textCount and ffi.string(saved.texts[place - 1]) or nil
end

---@param loading Loading
---@param saved any a tecs_lua_saved
---@param field any a tecs_lua_saved_field
---@param bytes any of one element
---@return any
local function readElement(loading, saved, field, bytes)
    local kind = field.kind
    if kind == C.TECS_FIELD_BOOL then
        return bytes[0] ~= 0
    elseif kind == C.TECS_FIELD_FLOAT then
        return C.tecs_lua_saved_float(bytes, field.size)
    elseif kind == C.TECS_FIELD_STRING then
        return textAt(saved, bytes) or ""
    elseif kind == C.TECS_FIELD_HANDLE then
        local text = textAt(saved, bytes)
        return text and loading.asset(ffi.string(field.handle) .. "\0" .. text) or 0
    end
    local number = ffi.cast(POINTERS[kind == C.TECS_FIELD_INT and -field.size or field.size], bytes)[0]
    return kind == C.TECS_FIELD_ENTITY and tonumber(number) or number
end

---@param path string such as "corners[2].x"
---@return (string|integer)[] # with indices from 1
local function stepsOf(path)
    local steps = {}
    for step in path:gmatch("[^.%[%]]+") do
        steps[#steps + 1] = step:find("^%d+$") and tonumber(step) + 1 or step
    end
    return steps[1] and steps or { path }
end

---@param loading Loading
---@param saved any a tecs_lua_saved
---@param savedType any a tecs_lua_saved_type of a struct, or a tag
---@return fun(bytes: any): table read gives one value's fields
---@return SavedType
local function structReader(loading, saved, savedType)
    local paths, names = {}, {}
    for index = 1, savedType.fieldCount do
        paths[index] = stepsOf(ffi.string(savedType.fields[index - 1].path))
        names[paths[index][1]] = true
    end
    local function read(bytes)
        local values = {}
        for index, steps in ipairs(paths) do
            local field, holder, items = savedType.fields[index - 1], values, {}
            for step = 1, #steps - 1 do
                holder[steps[step]] = type(holder[steps[step]]) == "table" and holder[steps[step]] or {}
                holder = holder[steps[step]]
            end
            for item = 1, field.count do
                items[item] = readElement(loading, saved, field, bytes + field.offset + (item - 1) * field.size)
            end
            holder[steps[#steps]] = field.count > 1 and items or items[1]
        end
        return values
    end
    return read, { fields = names, serialized = false }
end

---@param loading Loading
---@param saved any a tecs_lua_saved
---@param savedType any a tecs_lua_saved_type
---@param name string of the component in Lua
---@return fun(bytes: any): any # gives one value's instance, or what stands for it until the component is declared
local function instanceReader(loading, saved, savedType, name)
    if savedType.hasTables then
        local offset, isLink = savedType.fields[savedType.fieldCount - 1].offset, savedType.fieldCount > 1
        return function(bytes)
            local instance = loading.values[tonumber(textAt(saved, bytes + offset))]
            if isLink and loading.unclaimed.typeOf[instance] then
                instance.target = tonumber(ffi.cast(POINTERS[-8], bytes)[0])
            end
            return instance
        end
    end
    local kind, read, description = kinds.saved(name), structReader(loading, saved, savedType)
    description.name = name
    return function(bytes)
        if kind then
            return (instances.make(loading.world, kind, read(bytes), description, loading.note))
        end
        return (unclaimed.addObject(loading.unclaimed, name, read(bytes), description))
    end
end

---@param savedType any a tecs_lua_saved_type
---@return string? # the component's name in Lua, unless C restores it
local function nameToCarry(savedType)
    local cName = ffi.string(savedType.name)
    local name = kinds.nameInLua(cName) .. (savedType.nameReused and kinds.REUSED or "")
    local kind = kinds.saved(name)
    if savedType.isState or native.described[cName] then
        return nil
    elseif not kind then
        return C.tecs_type_find(cName) == nil and name or nil
    end
    local hasChangedForm = savedType.hasTables ~= (kind.meta ~= nil) and savedType.fieldCount > 0
    return hasChangedForm and name or nil
end

---Adds their rows to `loading.unclaimed`.
---@param loading Loading
---@param saved any a tecs_lua_saved
---@return string[] # the names that the snapshot has for those components
function columns.carry(loading, saved)
    local names, readers, carried = {}, {}, {}
    for index = 0, saved.typeCount - 1 do
        names[index] = nameToCarry(saved.types[index])
    end
    for index = 0, next(names) and saved.columnCount - 1 or -1 do
        local column = saved.columns[index]
        local name, savedType = names[column.type], saved.types[column.type]
        if name and not readers[name] then
            readers[name] = instanceReader(loading, saved, savedType, name)
            carried[#carried + 1] = ffi.string(savedType.name)
        end
        for row = 0, name and column.count - 1 or -1 do
            local entity = tonumber(ffi.cast(POINTERS[-8], column.ids)[row]) --[[@as integer]]
            unclaimed.addRow(loading.unclaimed, name, entity, readers[name](column.values + row * savedType.size))
        end
    end
    return carried
end

return columns
