-- Runs merge_cases.lua against a C game under `tecs dev`. It holds each case as a static, a resource and a component.
local cases = require("merge_cases")
local suite = require("suite")

local function isList(value)
    return type(value) == "table" and value[1] ~= nil
end

local function keysOf(value, descending)
    local keys = {}
    for key in pairs(value) do
        keys[#keys + 1] = key
    end
    table.sort(keys, descending and function(a, b) return a > b end or nil)
    return keys
end

-- Calls `visit` with the C path, such as ".foes[1].hp", and the value of each field that is no struct or array.
local function eachLeaf(value, visit, path)
    if type(value) ~= "table" then
        return visit(path, value)
    end
    for _, key in ipairs(keysOf(value)) do
        eachLeaf(value[key], visit, (path or "") .. (type(key) == "number" and "[" .. key - 1 .. "]" or "." .. key))
    end
end

local function literal(value)
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

local function designators(value)
    local parts = {}
    eachLeaf(value, function(path, leaf) parts[#parts + 1] = path .. " = " .. literal(leaf) end)
    return table.concat(parts, ", ")
end

-- Adds the declaration of a struct to `lines`, after those of the structs in it. Arrays have no defaults.
local function declare(lines, macro, name, value, descending)
    local items = {}
    for index, key in ipairs(keysOf(value, descending)) do
        local field = value[key]
        local element = isList(field) and field[1] or field
        local ctype = ({ string = "tecs_string", boolean = "bool", table = name .. "_" .. key })[type(element)]
            or (element % 1 == 0 and "int" or "float")
        if type(element) == "table" then
            declare(lines, "TECS_STRUCT", ctype, element, descending)
        end
        items[index] = isList(field) and ("TECS_ARRAY(%s, %s, %d)"):format(ctype, key, #field)
            or ("(%s, %s, %s)"):format(ctype, key, type(field) == "table" and "{" .. designators(field) .. "}"
                or literal(field))
    end
    lines[#lines + 1] = ("%s(%s, %s);"):format(macro, name, table.concat(items, ", "))
end

local HOLDERS = {
    static = "static_@",
    resource = "(*tecs_resource(world, Resource@))",
    component = "(*tecs_get_mut(world, entity_@, Component@))",
}

local FRAME = [[
#include <stdio.h>
#include <tecs/tecs.h>
%s
static void act(tecs_world *world, float dt)
{
    static int done;
    if (done == %d)
        return;
%s
    printf("done %%d\n", ++done);
}
static void game(tecs_world *world)
{
%s
    tecs_add_system(world, .phase = TECS_UPDATE, .run = act);
}
TECS_MAIN(.game = game, .window = {.width = 64, .height = 64});
]]

-- The first version plays the cases, and the edited one prints them.
local function source(isEdited, reorders)
    local top, acts, plugin = {}, {}, {}
    for number, case in ipairs(cases) do
        local value = isEdited and case.edited or case.before
        declare(top, "TECS_COMPONENT", "Component" .. number, value, isEdited and reorders)
        declare(top, "TECS_RESOURCE", "Resource" .. number, value, isEdited and reorders)
        top[#top + 1] = ("static Resource@ static_@ = {#}; static tecs_entity entity_@;")
            :gsub("[@#]", { ["@"] = number, ["#"] = designators(value) })
        plugin[#plugin + 1] = ("tecs_set_resource(world, TECS(Resource@, #)); "
            .. "entity_@ = tecs_spawn(world, TECS(Component@, #));")
            :gsub("[@#]", { ["@"] = number, ["#"] = designators(value) })
        for kind, holder in pairs(HOLDERS) do
            holder = holder:gsub("@", number)
            eachLeaf(isEdited and case.edited or case.played, function(path, leaf)
                local isText = type(leaf) == "string"
                acts[#acts + 1] = not isEdited and ("%s%s = %s;"):format(holder, path, literal(leaf))
                    or ('printf("%s %d%s=%s\\n", %s%s%s);'):format(kind, number, path, isText and "%s" or "%g",
                        isText and "" or "(double)", holder, path)
            end)
        end
    end
    return FRAME:format(table.concat(top, "\n"), isEdited and 2 or 1, table.concat(acts, "\n"),
        table.concat(plugin, "\n"))
end

local function check(printed, kind, number, expected)
    eachLeaf(expected, function(path, leaf)
        local label = ("%s %d%s="):format(kind, number, path)
        local shown = printed:match("\n" .. label:gsub("%p", "%%%0") .. "([^\n]*)")
        local wanted = tostring(leaf == true and 1 or leaf or 0)
        suite.equal(("%s: %s%s"):format(cases[number].name, label, tostring(shown)),
            ("%s: %s%s"):format(cases[number].name, label, wanted))
    end)
end

local function run(reorders)
    local game = suite.project({ ["src/main.c"] = source(false) }):dev()
    game:expect("done 1\n")
    game:save("src/main.c", source(true, reorders))
    game:expect("done 2\n")
    suite.lacks(game.passed, "restarting")
    for number, case in ipairs(cases) do
        check(game.passed, "static", number, case.after)
        check(game.passed, "resource", number, case.after)
        check(game.passed, "component", number, case.entities or case.after)
    end
    return game.passed
end

suite.case("statics, resources and components follow the rule, and what they cannot is named", function()
    local printed = run(false)
    suite.holds(printed, "Component1.speed has a new default, which shows only in new entities: F9")
    suite.holds(printed, "Component8.armour is no longer declared")
    suite.holds(printed, "Resource10.level starts afresh, since its type changed")
    suite.holds(printed, "static_10.level starts afresh, since its type changed")
    suite.lacks(printed, "static_8.armour") -- which the game had not changed
    suite.lacks(printed, "Component2.")
end)

suite.case("so they do when their fields change places", function()
    run(true)
end)

suite.finish()
