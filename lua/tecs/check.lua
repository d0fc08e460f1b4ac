-- Checks of what a game passes in. A mistake is raised at the game's own line.
local check = {}

local type, getmetatable = type, getmetatable

local FOLDER = debug.getinfo(1, "S").source:match("^(.-)tecs[/\\]check%.lua$")

---@param source string
---@return boolean
local function isEngine(source)
    local rest = source:sub(1, #FOLDER) == FOLDER and source:sub(#FOLDER + 1) or ""
    local module = rest:match("^(%w+)[/\\]") or rest:match("^(%w+)%.lua$")
    return source == "=tecs" or source == "=[C]" or module == "tecs" or module == "tecs2d"
end

---The nearest function on the stack that is not the engine's.
---@return any frame
---@return integer level as the caller counts
function check.caller()
    local level, frame = 2, debug.getinfo(2, "S")
    while frame and isEngine(frame.source) do
        level = level + 1
        frame = debug.getinfo(level, "S")
    end
    return frame or { source = "=?" }, level - 1
end

---@param format string
---@param ... any
---@return any # never
function check.raise(format, ...)
    local _, level = check.caller()
    error(format:format(...), level)
end

---@param value any
---@return string? # what it is, if it is one of the engine's objects
local function shown(value)
    return type(value) == "table" and getmetatable(value) and rawget(debug.getmetatable(value), "_shown") or nil
end

---How a value appears in a message.
---@param value any
---@return string
function check.show(value)
    if type(value) == "string" then
        return ("the string %q"):format(value:sub(1, 60))
    elseif type(value) == "number" or type(value) == "boolean" or type(value) == "nil" then
        return tostring(value)
    end
    return shown(value) or ("a " .. type(value))
end

---@param value any
---@param what string names the argument or the field
---@param expected string
---@return any # never
function check.refuse(value, what, expected)
    return check.raise("%s must be %s, not %s", what, expected, check.show(value))
end

---One of the engine's objects does not count as a table.
---@generic T
---@param value T
---@param expected type
---@param what string
---@return T
function check.type(value, expected, what)
    if type(value) ~= expected or shown(value) then
        check.refuse(value, what, "a " .. expected)
    end
    return value
end

---@generic T
---@param value T
---@param expected type
---@param what string
---@return T
function check.optional(value, expected, what)
    if type(value) ~= "nil" then -- a null pointer equals nil
        check.type(value, expected, what)
    end
    return value
end

---The object of a method.
---@generic T
---@param value T
---@param meta table of its class
---@param label string
---@return T
function check.self(value, meta, label)
    if getmetatable(value) ~= meta then
        check.raise("%s needs %s, not %s; call methods with a colon", label, meta._shown, check.show(value))
    end
    return value
end

---An object of LÖVE's that has been neither released nor destroyed.
---@generic T
---@param value T
---@param class string
---@param probe string names a method that needs no arguments, and changes nothing
---@param what string
---@return T
function check.object(value, class, probe, what)
    local known, fits = pcall(function()
        return type(value) == "userdata" and (value --[[@as any]]):typeOf(class)
    end)
    if not (known and fits) then
        check.refuse(value, what, "LÖVE's " .. class)
    elseif not pcall(value[probe], value) then
        check.raise("%s has been released or destroyed", what)
    end
    return value
end

---@param value any
---@param least number
---@param most number
---@param what string
---@return integer
function check.integer(value, least, most, what)
    if not (type(value) == "number" and value >= least and value <= most and value % 1 == 0) then
        check.refuse(value, what, ("a whole number from %.0f to %.0f"):format(least, most))
    end
    return value
end

---@param value any
---@return boolean
function check.isEntity(value)
    return type(value) == "number" and value >= 0 and value < 2 ^ 53 and value % 1 == 0
end

---@param value any
---@param what string
---@return integer
function check.entity(value, what)
    if not check.isEntity(value) then
        check.refuse(value, what, "an entity")
    end
    return value
end

---A string that C can hold.
---@param value any
---@param what string
---@return string
function check.text(value, what)
    if check.type(value, "string", what):find("\0", 1, true) then
        check.raise("%s must not hold a zero byte", what)
    end
    return value
end

---A list without gaps, since a gap is most often a misspelt variable.
---@param list any[]? nil counts as empty
---@param most integer
---@param what string
---@return any[]
function check.sequence(list, most, what)
    if type(list) == "nil" then
        return {}
    elseif type(list) ~= "table" or getmetatable(list) then
        check.refuse(list, what, "a list")
    end
    local count = 0
    for _ in pairs(list) do
        count = count + 1
        if list[count] == nil then
            check.raise("%s must be a list without gaps, but item %d is nil", what, count)
        end
    end
    if count > most then
        check.raise("%s takes at most %d items, not %d", what, most, count)
    end
    return list
end

---@param names table<any, any>
---@return string[]
function check.sorted(names)
    local sorted = {}
    for name in pairs(names) do
        sorted[#sorted + 1] = tostring(name)
    end
    table.sort(sorted)
    return sorted
end

---@param names table<any, any>
---@return string
function check.list(names)
    return table.concat(check.sorted(names), ", ")
end

---@param names any one name, a list of them, or nil
---@param what string
---@return string[] # a new list
function check.names(names, what)
    local list = {}
    for index, name in ipairs(type(names) == "string" and { names } or check.sequence(names, 32, what)) do
        list[index] = check.text(name, what .. ": each name")
    end
    return list
end

---@param options table
---@param known table<string, any>
---@param what string
function check.keys(options, known, what)
    for key in pairs(check.type(options, "table", what)) do
        if known[key] == nil then
            check.raise("%s has no key '%s'; it takes %s", what, tostring(key), check.list(known))
        end
    end
end

---The Lua type that each rule asks for.
---@type table<string, type>
local TYPES = {}
for _, name in ipairs({ "boolean", "function", "number", "string", "table", "userdata" }) do
    TYPES[name], TYPES[name .. "?"] = name, name
end

---Checks a table against the type of each key: "number", or "number?" if it may be left out, or "any".
---@generic T
---@param options T
---@param schema table<string, string>
---@param what string
---@return T
function check.options(options, schema, what)
    check.keys(options, schema, what)
    for key, rule in pairs(schema) do
        local value, expected = options[key], TYPES[rule]
        if expected and (type(value) ~= expected or shown(value)) and (type(value) ~= "nil" or rule == expected) then
            check.type(value, expected, ("%s: '%s'"):format(what, key))
        end
    end
    return options
end

---Whether each key after `previous` is in the schema, with a value of its type. It calls itself, since LuaJIT compiles
---that into the caller's loop, which it does not with another loop.
---@param options table
---@param schema table<string, string>
---@param previous any
---@return boolean
local function fitsFrom(options, schema, previous)
    local key, value = next(options, previous)
    if key == nil then
        return true
    elseif type(value) ~= TYPES[schema[key]] or shown(value) then
        return false
    end
    return fitsFrom(options, schema, key)
end

---Like `options`, for a call that may come thousands of times in a frame, and whose keys may all be left out.
---@param options any
---@param schema table<string, string>
---@param what string
function check.optionsQuickly(options, schema, what)
    if type(options) ~= "table" or getmetatable(options) or not fitsFrom(options, schema, nil) then
        check.options(options, schema, what)
    end
end

return check
