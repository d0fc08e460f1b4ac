-- Tables of settings whose keys are the fields of a C struct, so that a setting added in C needs no Lua.
local native = require("tecs.ffi.native")

local settings = {}

---@class SettingsOptions
---@field omit? string[] fields that a table may not give
---@field extra? table<string, string> rules for keys that C lacks, or that Lua writes another way

---By the name of its LuaLS class: each table's struct and rules. The declarations for editors are made from these.
---@type table<string, { struct: string, rules: table<string, string> }>
settings.classes = {}

---@param field Declared
---@return string # the Lua type of its values
local function typeOf(field)
    if field.array or native.structs[field.type] then
        return "table"
    elseif native.enums[field.type] or field.type == "char" or field.type == "tecs_string" then
        return "string"
    end
    return field.type == "_Bool" and "boolean" or "number"
end

---@param class string that annotates the keys which are not plain fields of the struct
---@param struct string
---@param options? SettingsOptions
---@return table<string, string> # the rules for check.options
function settings.define(class, struct, options)
    local rules = {}
    for _, field in ipairs(native.structs[struct]) do
        rules[field.name] = typeOf(field) .. "?"
    end
    for _, name in ipairs(options and options.omit or {}) do
        assert(rules[name], name)
        rules[name] = nil
    end
    for key, rule in pairs(options and options.extra or {}) do
        rules[key] = rule
    end
    settings.classes[class] = { struct = struct, rules = rules }
    return rules
end

return settings
