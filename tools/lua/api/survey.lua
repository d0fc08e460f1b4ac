-- Describes the Lua interface as it is when loaded. What is written in Lua is described by its annotations, and what is
-- bound from C by the headers.
local annotations = require("api.annotations")
local check = require("tecs.check")
local cComments = require("api.c_comments")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")
local origins = require("tecs.ffi.origins")
local settings = require("tecs.ffi.settings")
local tecs = require("tecs")
local tecs2d = require("tecs2d")

---A module, a class or a component.
---@class api.Record : api.Block
---@field name string its path, such as "tecs.gfx.Sprite"
---@field functions table<string, api.Block>
---@field methods? boolean its functions are called with a colon
---@field isValue? boolean it is also a field of the record around it
---@field scalar? string the Lua type of a scalar component
---@field alias? string the record that it is another name for

---@type table<string, api.Record>
local records = {}

---By table: its path.
local paths = {}

---@param name string
---@param block? api.Block
---@return api.Record
local function record(name, block)
    records[name] = records[name] or block or annotations.block()
    records[name].name, records[name].functions = name, records[name].functions or {}
    return records[name]
end

local PLAIN = { float = "number", double = "number", _Bool = "boolean", bool = "boolean", char = "string" }
PLAIN.tecs_string, PLAIN.tecs_world = "string", "tecs.World"

---@param ctype string
---@return string
local function typeOf(ctype)
    local kind = kinds.byName["tecs." .. ctype:gsub("^tecs_", "")]
    if PLAIN[ctype] or native.enums[ctype] then
        return PLAIN[ctype] or "string"
    elseif kind and paths[kind.type] then
        return paths[kind.type]
    elseif not native.structs[ctype] then
        return "integer"
    end
    local name = "tecs." .. ctype:sub(5):gsub("_(%w)", string.upper)
    if not records[name] then
        local fields, lengths = record(name).fields, {}
        for _, field in ipairs(native.structs[ctype]) do
            local isList = field.array or (field.pointers > 0 and field.type ~= "char")
            lengths[isList and marshal.lengthField(ctype, field) or ""] = true
            if not lengths[field.name] then
                fields[#fields + 1] = { name = field.name, type = typeOf(field.type) .. (isList and "[]" or "") }
            end
        end
    end
    return name
end

---@param origin Origin
---@param isMethod? boolean its object then stands for the world
---@return api.Block
local function describeBound(origin, isMethod)
    local block = annotations.block()
    block.text[1] = ("As %s in C."):format(origin.name)
    for _, parameter in ipairs(origin.parameters) do
        local optional = parameter.const and native.structs[parameter.type] and not parameter.type:find("^tecs_%u")
        if not (isMethod and parameter.type == "tecs_world") then
            table.insert(
                block.parameters,
                { name = parameter.name, type = typeOf(parameter.type), optional = optional }
            )
        end
    end
    local results = origin.spread and native.structs[origin.result.type] or { origin.result }
    for index, result in ipairs(origin.result.type ~= "void" and results or {}) do
        block.results[index] = { type = typeOf(result.type), text = origin.spread and result.name or "" }
    end
    return block
end

---@param field Declared
---@return string
local function settingType(field)
    for class, definition in pairs(settings.classes) do
        if definition.struct == field.type then
            return class
        end
    end
    return typeOf(field.type)
end

---Adds the fields of a C struct to the class of its table of settings, unless they are annotated in Lua.
---@param class api.Record
---@param struct string
---@param rules table<string, string>
local function describeSettings(class, struct, rules)
    local annotated, comments = {}, cComments(struct)
    for _, item in ipairs(class.fields) do
        annotated[item.name] = true
    end
    for _, field in ipairs(native.structs[struct]) do
        if rules[field.name] and not annotated[field.name] then
            local text = native.enums[field.type] and "one of " .. check.list(native.enums[field.type])
            text = text or comments[field.name]
            table.insert(class.fields, { name = field.name, type = settingType(field), optional = true, text = text })
        end
    end
end

local EVENT_FIELDS = { exitstatus = "integer", index = "integer", orientation = "string", message = "string" }

---@param kind Kind
---@param name string
---@return string # the type of a field of one of LÖVE's events
local function eventFieldType(kind, name)
    for _, field in ipairs(name ~= "joystick" and name ~= "id" and native.structs["tecs_" .. kind.name] or {}) do
        if field.name:lower() == name then
            return typeOf(field.type)
        end
    end
    return EVENT_FIELDS[name] or "any"
end

---@param component api.Record
---@param kind Kind
local function describeComponent(component, kind)
    local layout = (kind.stored or kind).layout
    component.parent, component.call, component.scalar = "tecs.Component", {}, kind.scalar
    for _, name in ipairs(kind.eventFields or {}) do
        table.insert(component.fields, { name = name, type = eventFieldType(kind, name) })
    end
    for _, member in ipairs(layout and layout.members or {}) do
        local type = member.declared == "tecs_map" and "tecs.Map" or typeOf(member.declared)
        table.insert(component.fields, { name = member.name, type = type .. (member.count > 0 and "[]" or "") })
    end
    for index, field in ipairs(kind.scalar and { { name = "value", type = kind.scalar } } or component.fields) do
        component.call[index] = { name = field.name, type = field.type, optional = true }
    end
    for name, type in pairs(kind.computed or {}) do
        table.insert(component.fields, { name = name, type = type })
    end
end

---@param owner api.Record
---@param values table
local function describeFunctions(owner, values)
    for name, value in pairs(values) do
        if type(value) == "function" and not (name == "new" and owner.call) then
            local path = owner.name .. "." .. name
            owner.functions[name] = origins[value] and describeBound(origins[value], owner.methods)
                or annotations.of(value, path)
        end
    end
end

---Names every module and component, nearest first.
---@return table[] # those tables
local function explore()
    local queue, index = { tecs, tecs2d }, 1
    paths[tecs], paths[tecs2d] = record("tecs").name, record("tecs2d").name
    while queue[index] do
        local module, names = queue[index], {}
        for name, value in pairs(kinds.byType[module] and {} or module) do
            names[#names + 1] = type(value) ~= "function" and name or nil
        end
        table.sort(names, function(a, b)
            return a > b -- so that `ecs` is the name, and `builtins` its alias
        end)
        for _, name in ipairs(names) do
            local value, path = module[name], paths[module] .. "." .. name
            if module == tecs.phases or value == tecs.gfx.PIPELINE or type(value) == "number" then
                local type = module == tecs.phases and "tecs.Phase" or tonumber(value) and "integer" or "tecs.Key"
                table.insert(records[paths[module]].fields, { name = name, type = type })
            elseif name ~= "joysticks" then
                record(path).isValue, records[path].alias = true, paths[value]
                queue[#queue + 1], paths[value] = not paths[value] and value or nil, paths[value] or path
            end
        end
        index = index + 1
    end
    return queue
end

---@return table<string, any> # an object of each class that has methods
local function specimens()
    local world = tecs.newWorld()
    local pipeline = tecs.gfx.newPipeline({ world = world })
    local objects = {
        ["tecs.World"] = world,
        ["tecs.Query"] = world:query({ include = { tecs.ecs.Transform2D } }),
        ["tecs.Bundle"] = world:newBundle("", {}),
        ["tecs.Pipeline"] = pipeline,
        ["tecs.Camera"] = pipeline:getCamera(),
        ["tecs.WorldShader"] = pipeline:worldShader(),
        ["tecs2d.JoystickInput"] = tecs2d.input.getJoystick({}),
    }
    world:spawn(tecs.ecs.Transform2D)
    for archetype in objects["tecs.Query"]:iter() do
        objects["tecs.Archetype"] = archetype
    end
    return objects
end

for name in pairs(package.loaded) do
    local path = name:find("^tecs") and package.searchpath(name, package.path)
    for _, block in pairs(path and annotations.read(path) or {}) do
        if block.name and block.name:find("^tecs2?d?%.") and (block.fields[1] or block.text[1] or block.parent) then
            record(block.name, block)
        end
    end
end
for class, definition in pairs(settings.classes) do
    describeSettings(record(class), definition.struct, definition.rules)
end
for _, values in ipairs(explore()) do
    local owner = records[paths[values]]
    if kinds.byType[values] then
        owner.methods = true
        describeComponent(owner, kinds.byType[values])
    end
    describeFunctions(owner, values)
end
for name, object in pairs(specimens()) do
    record(name).methods = true
    local meta = getmetatable(object)
    describeFunctions(records[name], meta._methods or meta.__index)
end

return records
