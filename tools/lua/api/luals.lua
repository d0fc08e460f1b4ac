-- Writes records as definitions for lua-language-server.
local annotations = require("api.annotations")
local sorted = require("api.sorted")

---@param lines string[]
---@param tag string
---@param items api.Item[]
local function addItems(lines, tag, items)
    for _, item in ipairs(items) do
        local name = item.name and item.name .. (item.optional and "? " or " ") or ""
        lines[#lines + 1] = ("---@%s %s%s %s"):format(tag, name, item.type, item.text or ""):gsub(" $", "")
    end
end

---@param lines string[]
---@param block api.Block
local function addText(lines, block)
    lines[#lines + 1] = ""
    for _, line in ipairs(block.text) do
        lines[#lines + 1] = "---" .. line
    end
end

---@param parameters api.Item[]
---@param typed? boolean
---@return string
local function list(parameters, typed)
    local words = {}
    for index, parameter in ipairs(parameters) do
        words[index] = parameter.name .. (typed and "?: " .. parameter.type or "")
    end
    return table.concat(words, ", ")
end

---@param lines string[]
---@param record api.Record
---@param records table<string, api.Record>
local function addRecord(lines, record, records)
    local variable = record.name:gsub("%.", "_")
    addText(lines, record)
    lines[#lines + 1] = "---@class " .. record.name .. (record.parent and " : " .. record.parent or "")
    addItems(lines, "field", record.fields)
    for path, inner in sorted(records) do
        if inner.isValue and path:match("^(.*)%.") == record.name then
            addItems(lines, "field", { { name = path:match("[^.]*$"), type = inner.alias or path } })
        end
    end
    if record.name == "tecs.Component" then
        lines[#lines + 1] = "---@field [string] any\n---@overload fun(...: any): any"
    elseif record.call then
        lines[#lines + 1] = ("---@overload fun(%s): %s"):format(list(record.call, true), record.name)
        lines[#lines + 1] = ("---@overload fun(values: table): %s"):format(record.name)
    end
    lines[#lines + 1] = (next(record.functions) or not record.name:find("%.")) and ("local %s = {}"):format(variable)
        or nil
    for name, block in sorted(record.functions) do
        addText(lines, block)
        lines[#lines + 1] = block.generic and "---@generic T" or nil
        addItems(lines, "param", block.parameters)
        addItems(lines, "return", block.results)
        local separator = record.methods and ":" or "."
        lines[#lines + 1] = ("function %s%s%s(%s) end"):format(variable, separator, name, list(block.parameters))
    end
end

---@param module string
---@param records table<string, api.Record>
---@return string
return function(module, records)
    local lines = { "---@meta " .. module }
    if module:find("%.") then
        return ("%s\n\n---@type %s\nlocal module\nreturn module\n"):format(lines[1], records[module].alias or module)
    end
    for name, type in sorted(annotations.aliases) do
        lines[#lines + 1] = name:match("^[^.]*") == module and ("\n---@alias %s %s"):format(name, type) or nil
    end
    for path, record in sorted(records) do
        if path:match("^[^.]*") == module and not record.alias then
            addRecord(lines, record, records)
        end
    end
    return ("%s\n\nreturn %s\n"):format(table.concat(lines, "\n"), module)
end
