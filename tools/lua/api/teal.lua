-- Writes records as Teal declarations.
local annotations = require("api.annotations")
local sorted = require("api.sorted")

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

---@param type string as LuaLS writes it
---@return string
function translate(type)
    local parameters, results = type:match("^fun(%b())(.*)")
    if parameters then
        results = results ~= "" and (": (%s)"):format(translateList(results:sub(3))) or ""
        return ("function(%s)%s"):format(translateList(parameters:sub(2, -2)), results)
    end
    type = type:gsub("%?$", "")
    if type:find("%[%]$") then
        return ("{%s}"):format(translate(type:sub(1, -3)))
    end
    local key, value = type:match("^table<(.-), (.*)>$")
    return key and ("{%s:%s}"):format(translate(key), translate(value)) or type == "table" and "any" or type
end

---@param record api.Record
---@param records table<string, api.Record>
---@return api.Item[] # with its parents', which Teal's records cannot inherit
local function fieldsOf(record, records)
    local parent = record.parent ~= "tecs.Component" and records[record.parent]
    local fields = parent and fieldsOf(parent, records) or {}
    for _, field in ipairs(record.fields) do
        fields[#fields + 1] = field
    end
    return fields
end

---Options that take a container are generic, so that the type which they declare is the container's.
---@param record api.Record?
---@param records table<string, api.Record>
---@return boolean
local function takesContainer(record, records)
    for _, field in ipairs(record and fieldsOf(record, records) or {}) do
        if field.name == "container" then
            return true
        end
    end
    return false
end

---@param block api.Block
---@param self string? the type of the receiver
---@param records table<string, api.Record>
---@return string
local function signature(block, self, records)
    local parameters, results, generic = { self and "self: " .. self }, {}, block.generic
    for index, result in ipairs(block.results) do
        results[index] = translate(result.type)
    end
    for _, parameter in ipairs(block.parameters) do
        local type = translate(parameter.type)
        if takesContainer(records[type], records) then
            type, generic, results = type .. "<T>", true, { "T" }
        end
        parameters[#parameters + 1] = ("%s%s: %s"):format(parameter.name, parameter.optional and "?" or "", type)
    end
    local yields = results[1] and (": (%s)"):format(table.concat(results, ", ")) or ""
    return ("function%s(%s)%s"):format(generic and "<T>" or "", table.concat(parameters, ", "), yields)
end

---@param record api.Record
---@param records table<string, api.Record>
---@return string[]
local function body(record, records)
    local lines, name, generic = {}, record.name, takesContainer(record, records)
    for path, inner in sorted(records) do
        local own = path:match("[^.]*$")
        if path:match("^(.*)%.") == name and inner.alias then
            lines[#lines + 1] = ("%s: %s"):format(own, inner.alias)
        elseif path:match("^(.*)%.") == name then
            local head = (own == "Component" and "interface " or "record ") .. own
            head = head .. (takesContainer(inner, records) and "<T>" or inner.call and " is tecs.Component" or "")
            lines[#lines + 1] = head
            for _, line in ipairs(body(inner, records)) do
                lines[#lines + 1] = "    " .. line
            end
            lines[#lines + 1] = "end"
        end
    end
    for _, field in ipairs(fieldsOf(record, records)) do
        local type = generic and field.name == "container" and "T" or translate(field.type)
        lines[#lines + 1] = ("%s: %s"):format(
            field.name,
            name == "tecs.Component" and "function(values?: any): self" or type
        )
    end
    for key, block in sorted(record.functions) do
        lines[#lines + 1] = ("%s: %s"):format(key, signature(block, record.methods and name or nil, records))
    end
    if name == "tecs.Component" then
        lines[#lines + 1] = "metamethod __call: function(self, ...: any): self"
    end
    return lines
end

---@param module string
---@param records table<string, api.Record>
---@return string
return function(module, records)
    if module:find("%.") then
        return ('local tecs2d = require("tecs2d")\n\nreturn %s\n'):format(module)
    end
    local head = module == "tecs" and "" or 'local type tecs = require("tecs")\n\n'
    local lines = table.concat(body(records[module], records), "\n    ")
    return ("%slocal record %s\n    %s\nend\n\nreturn %s\n"):format(head, module, lines, module)
end
