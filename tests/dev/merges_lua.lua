-- Runs the cases of merge_cases.lua against a module's table, its locals, a plugin's locals, resources and components.
local cases = require("merge_cases")
local suite = require("suite")

local function sortedKeys(values)
    local keys = {}
    for key in pairs(values) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return keys
end

local function literal(value)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value) or tostring(value)
    end
    local fields = {}
    for index, key in ipairs(sortedKeys(value)) do
        fields[index] = (type(key) == "string" and key .. " = " or "") .. literal(value[key])
    end
    return "{ " .. table.concat(fields, ", ") .. " }"
end

-- The statements with which the game changes fields.
local function assignments(prefix, played)
    local lines = {}
    for key, value in pairs(played) do
        local place = type(key) == "number" and ("%s[%d]"):format(prefix, key) or prefix .. "." .. key
        lines[#lines + 1] = type(value) == "table" and assignments(place, value) or place .. " = " .. literal(value)
    end
    return table.concat(lines, "; ")
end

-- Each field is a local of its own.
local function asLocals(index, values, played)
    local lines, fields = {}, {}
    for _, key in ipairs(sortedKeys(values)) do
        lines[#lines + 1] = ("local %s = %s"):format(key, literal(values[key]))
        fields[#fields + 1] = key .. " = " .. key
    end
    return ("do %s\nPlay[%d] = function() %s end\nRead[%d] = function() return { %s } end end"):format(
        table.concat(lines, "; "), index, assignments("", played):gsub("^%.", ""):gsub("; %.", "; "), index,
        table.concat(fields, ", "))
end

local function asTable(index, setUp, place, played)
    return ("%s\nPlay[%d] = function() %s end\nRead[%d] = function() return %s end"):format(
        setUp, index, assignments(place, played), index, place)
end

-- For each kind of merge: the code for one case, and whether it belongs in the plugin.
local kinds = {
    { name = "a module's table", code = function(index, values, played)
        return asTable(index, ("M[%q] = %s"):format("t" .. index, literal(values)), "M.t" .. index, played)
    end },
    { name = "a module's locals", code = asLocals },
    { name = "a plugin's locals", code = asLocals, inPlugin = true },
    { name = "resources", inPlugin = true, code = function(index, values, played)
        local place = "world.resources.r" .. index
        return asTable(index, place .. " = " .. literal(values), place, played)
    end },
    { name = "components", inPlugin = true, ofEntities = true, code = function(index, values, played)
        local fields, defaults = sortedKeys(values), {}
        for position, key in ipairs(fields) do
            defaults[position] = values[key]
        end
        local setUp = ("local Type = tecs.newComponent({ name = 'C%d', fields = %s, defaults = %s })\n"):format(
            index, literal(fields), literal(defaults)) .. "local entity = world:spawn(Type)"
        return "do " .. asTable(index, setUp, "world:getMut(entity, Type)", played) .. " end"
    end },
}

local function source(moment)
    local parts = { module = {}, plugin = {} }
    for number, kind in ipairs(kinds) do
        for index, case in ipairs(cases) do
            table.insert(kind.inPlugin and parts.plugin or parts.module,
                kind.code(number * 100 + index, case[moment], case.played))
        end
    end
    return ("local tecs, M = require('tecs'), {}\n%s\nfunction M.plugin(world)\n%s\nend\nreturn M"):format(
        table.concat(parts.module, "\n"), table.concat(parts.plugin, "\n"))
end

local game = suite.play({ ["game.lua"] = source("before"), ["main.lua"] = [[
    Play, Read = {}, {}
    function show(value)
        if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
        local keys = {}
        for key in pairs(value) do keys[#keys + 1] = key end
        table.sort(keys)
        for i, key in ipairs(keys) do keys[i] = (type(key) == "string" and key .. " = " or "") .. show(value[key]) end
        return "{ " .. table.concat(keys, ", ") .. " }"
    end
    love.run = require("tecs2d").run({ game = require("game").plugin })]] })
game:check("for _, play in pairs(Play) do play() end", "")
game:reload("game", source("edited"))

for number, kind in ipairs(kinds) do
    for index, case in ipairs(cases) do
        suite.case(kind.name .. ": " .. case.name, function()
            local expected = kind.ofEntities and case.entities or case.after
            game:check(("show(Read[%d]())"):format(number * 100 + index), literal(expected))
        end)
    end
end

suite.finish()
