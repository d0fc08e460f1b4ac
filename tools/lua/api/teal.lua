-- Writes records as Teal declarations.
local annotations = require("api.annotations")
local sorted = require("api.sorted")
local own = require("api.teal_types")

---@type table<string, api.Record>
local records

local translate

---@param text string such as "a: integer, b?: string", or types alone
---@return string
local function translateList(text)
    local words = {}
    while text ~= "" do
        local name = text:match("^[%w_.]+%??: ") or ""
        local type, rest = annotations.takeType(text:sub(#name + 1))
        words[#words + 1], text = name .. translate(type), rest:sub(3)
    end
    return table.concat(words, ", ")
end

local PLAIN = { boolean = true, integer = true, number = true, string = true, ["function"] = true, ["nil"] = true }
PLAIN.T = true

---@param type string as LuaLS writes it
---@return string # `any` for one that Teal cannot say
function translate(type)
    local parameters, results = type:match("^fun(%b())(.*)")
    if parameters then
        results = results ~= "" and (": (%s)"):format(translateList(results:sub(3))) or ""
        return ("function(%s)%s"):format(translateList(parameters:sub(2, -2)), results)
    end
    type = type:gsub("%?$", "")
    local key, value = type:match("^table<(.-), (.*)>$")
    if key then
        return ("{%s:%s}"):format(translate(key), translate(value))
    elseif type:find("^[^|]*%[%]$") then
        return ("{%s}"):format(translate(type:sub(1, -3)))
    elseif annotations.aliases[type] then
        return translate(annotations.aliases[type])
    end
    return own.renamed[type] or (PLAIN[type] or records[type]) and type or "any"
end

---@param record api.Record
---@return api.Item[] # with its parents', which Teal's records cannot inherit
local function fieldsOf(record)
    local parent = record.parent ~= "tecs.Component" and records[record.parent]
    local fields = parent and fieldsOf(parent) or {}
    for _, field in ipairs(record.fields) do
        fields[#fields + 1] = field
    end
    return fields
end

---Options that take a container are generic, so that the type which they declare is the container's.
---@param record api.Record?
---@return boolean
local function takesContainer(record)
    for _, field in ipairs(record and fieldsOf(record) or {}) do
        if field.name == "container" then
            return true
        end
    end
    return false
end

---@param items api.Item[]
---@param self string? the type of the receiver
---@param first string? the type of the first parameter, in place of its own
---@return string
local function parameterList(items, self, first)
    local words = { self and "self: " .. self }
    for index, item in ipairs(items) do
        local type = index == 1 and first or translate(item.type)
        words[#words + 1] = ("%s%s: %s"):format(item.name, item.optional and "?" or "", type)
    end
    return table.concat(words, ", ")
end

---@param block api.Block
---@param self string? the type of the receiver
---@return string[] # its overloads, in the order in which Teal is to try them
local function signatures(block, self)
    local options = block.parameters[1] and block.parameters[1].type
    if takesContainer(records[options]) then
        return {
            ("function(%s): (tecs.Untyped)"):format(parameterList(block.parameters, self, options .. "Alone")),
            ("function<T>(%s): (T)"):format(parameterList(block.parameters, self, options .. "<T>")),
        }
    end
    local results = {}
    for index, result in ipairs(block.results) do
        results[index] = result.type == "tecs.Component" and "tecs.Untyped" or translate(result.type)
    end
    local yields = results[1] and (": (%s)"):format(table.concat(results, ", ")) or ""
    return { ("function%s(%s)%s"):format(block.generic and "<T>" or "", parameterList(block.parameters, self), yields) }
end

---@param lines string[]
---@param head string
---@param members string[]
local function addBlock(lines, head, members)
    lines[#lines + 1] = head
    for _, member in ipairs(members) do
        lines[#lines + 1] = "    " .. member
    end
    lines[#lines + 1] = "end"
end

---@param record api.Record
---@param replaced table<string, string> by name, the types of fields that differ from the record's
---@return string[]
local function fieldLines(record, replaced)
    local lines = {}
    for _, field in ipairs(fieldsOf(record)) do
        local type = replaced[field.name] or own.fields[record.name .. "." .. field.name] or translate(field.type)
        lines[#lines + 1] = ("%s: %s"):format(field.name, type)
    end
    return lines
end

local body

---@param lines string[]
---@param name string within the record around it
---@param record api.Record
local function addRecord(lines, name, record)
    if record.alias or record.scalar then
        lines[#lines + 1] = ("%s: %s"):format(name, record.alias or own.scalars[record.scalar])
    elseif record.name == "tecs.ScalarOptions" then
        for kind, type in sorted(own.kinds) do
            addBlock(lines, ("enum %sKind"):format(kind), { ("%q"):format(type) })
            local replaced = { container = "any", kind = ("tecs.%sKind"):format(kind), default = type }
            addBlock(lines, ("record %sOptions"):format(kind), fieldLines(record, replaced))
        end
    elseif takesContainer(record) then
        addBlock(lines, ("record %s<T>"):format(name), fieldLines(record, { container = "T" }))
        addBlock(lines, ("record %sAlone"):format(name), fieldLines(record, { container = "nil" }))
    elseif not own.renamed[record.name] then
        addBlock(lines, "record " .. name .. (record.call and " is tecs.Component" or ""), body(record))
    end
end

---@param record api.Record
---@return string[]
function body(record)
    local lines, name = {}, record.name
    for path, inner in sorted(records) do
        if path:match("^(.*)%.") == name then
            addRecord(lines, path:match("[^.]*$"), inner)
        end
    end
    for _, line in ipairs(fieldLines(record, {})) do
        lines[#lines + 1] = line
    end
    for key, block in sorted(record.functions) do
        local written = own.functions[name .. "." .. key]
        for _, signature in ipairs(written or signatures(block, record.methods and name or nil)) do
            lines[#lines + 1] = ("%s: %s"):format(key, signature)
        end
    end
    for _, parameters in ipairs(record.call and { record.call, { { name = "values", type = name } } } or {}) do
        lines[#lines + 1] = ("metamethod __call: function(%s): (%s)"):format(parameterList(parameters, name), name)
    end
    return lines
end

---@param module string
---@param surveyed table<string, api.Record>
---@return string
return function(module, surveyed)
    records = surveyed
    if module:find("%.") then
        return ('local tecs2d = require("tecs2d")\n\nreturn %s\n'):format(module)
    end
    local head = module == "tecs" and "" or 'local type tecs = require("tecs")\n\n'
    local lines = (module == "tecs" and own.records or "") .. table.concat(body(records[module]), "\n")
    return ("%slocal record %s\n    %s\nend\n\nreturn %s\n"):format(head, module, lines:gsub("\n", "\n    "), module)
end
