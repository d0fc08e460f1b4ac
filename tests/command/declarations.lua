-- Mistakes in declarations and values: each gives a few lines, whose first says what to write.
local suite = require("suite")
local case, holds = suite.case, suite.holds

local FIELD = "write each field as (type, name)"
local GENERAL = "(type, name), (type, name, default), ...), with known types"
local many = {}
for index = 1, 33 do
    many[index] = "(int, f" .. index .. ")"
end

-- The advice, and the mistake: at the top level, or with `inside` in a function.
local mistakes = {
    { "write the name of each field", "tecs_spawn(world, TECS(Transform2D, 10, 20));", inside = true },
    { "write the name of each field", "tecs_set(world, 1, TECS(Tint, .5f));", inside = true },
    { "write the name of each field", "tecs_spawn(world, TECS(Transform2D, x = 10));", inside = true },
    { "fields of Tint, which has no height", "tecs_spawn(world, TECS(Tint, .height = 1));", inside = true },
    { "declare Boss above", "tecs_spawn(world, TECS(Boss));", inside = true },
    { "declare Boss above", "tecs_get(world, 1, Boss);", inside = true },
    { "declare Boss above", "tecs_query_create(world, .include = TECS_TYPES(Name, Boss));", inside = true },
    { "TECS_TYPES(Name, ...)", "tecs_query_create(world, .include = {Name});", inside = true },
    { "write a value as TECS(Disabled)", "tecs_spawn(world, Disabled);", inside = true },
    { "TECS_FROM(Type, &variable)", "tecs_spawn(world, (Transform2D){.x = 1});", inside = true },
    { "TECS_FROM(Type, &variable)", "Tint tint = {0}; tecs_set(world, 1, tint);", inside = true },
    { "outside of any function", "TECS_COMPONENT(Hp, (float, hp));", inside = true },
    { FIELD, "TECS_COMPONENT(Hp, float hp);" },
    { FIELD, "TECS_COMPONENT(Hp, (float hp));" },
    { FIELD, "TECS_COMPONENT(Hp, float, hp);" },
    { FIELD, "TECS_EVENT(Hp, { float hp; int armour; });" },
    { FIELD, "TECS_RESOURCE(Hp, (int, armour), (float hp));" },
    { "write an array as TECS_ARRAY(type, name, length)", "TECS_COMPONENT(Hp, (char, name[16]));" },
    { "write an array as TECS_ARRAY(type, name, length)", "TECS_COMPONENT(Hp, (char, name[1]));" },
    { "write one (type, name, default) for each field", "TECS_COMPONENT(Hp, (float, x, y, z));" },
    { "a struct's default as {1, 2}", "TECS_COMPONENT(Hp, (float, x, 1, 2));" },
    { "write TECS_TAG(Hp)", "TECS_COMPONENT(Hp);" },
    { "write TECS_COMPONENT(Hp, ...)", "TECS_TAG(Hp, (int, points));" },
    { "write at most 32 items", "TECS_COMPONENT(Hp, " .. table.concat(many, ", ") .. ");" },
    { "declare Boss above", "TECS_TAG(Hp, TECS_REQUIRES(Boss));" },
    { GENERAL, "TECS_COMPONENT(Hp, (hp, float));" },
    { GENERAL, "TECS_COMPONENT(Hp, (real, hp));" },
    { GENERAL, "TECS_COMPONENT(Hp, (float, x, y));" },
    { GENERAL, "TECS_COMPONENT(Hp, (float, hp = 100));" },
    { GENERAL, "TECS_COMPONENT(Hp, (float, hp) (int, armour));" },
    { GENERAL, "TECS_COMPONENT(Hp, (float, hp); (int, armour));" },
    { GENERAL, "TECS_COMPONENT(Hp, (float, hp), (int, hp));" },
    { GENERAL, "TECS_COMPONENT(Hp, (int, *hp));" },
    { GENERAL, "TECS_COMPONENT(Hp, (int, hp : 3));" },
    { GENERAL, "TECS_COMPONENT(Hp, (char[16], name));" },
    { "TECS_ARRAY(type, name, length)", "TECS_COMPONENT(Hp, TECS_ARRAY(char, name));" },
    { "write the type's name first", 'TECS_COMPONENT("Hp", (float, hp));' },
    { "write a semicolon after TECS_TAG(Hp", "TECS_TAG(Hp)\nTECS_TAG(Boss);" },
    { "write ); at the end", "TECS_COMPONENT(Hp, (float, hp);" },
    { "only once", "TECS_TAG(Hp); TECS_TAG(Hp);" },
    { "such as MyKey", "TECS_COMPONENT(Key, (int, door));" },
    { "such as MyKey", "TECS_TAG(Key);" },
    { "such as MyKey", "typedef enum { RED, BLUE } Key;" },
    { "such as MyCircle", "enum shape { Square, Circle };" },
    { "such as MyText", "typedef int Text;", before = true },
}

local MAIN = "static void game(tecs_world *world) { (void)world; }\nTECS_MAIN(.game = game);\n"

local function sourceOf(mistake)
    local text = mistake.inside and "void play(tecs_world *world) { " .. mistake[2] .. " }" or mistake[2]
    return (mistake.before and "\n%s\n#include <tecs/tecs.h>\n" or "#include <tecs/tecs.h>\n%s\n"):format(text)
end

local function check(printed, mistake, file)
    local first = printed:match("[^\n]*")
    local passed = first:find("^src/" .. file .. ":[23]: error: ") and first:find(mistake[1], 1, true)
    assert(passed and select(2, printed:gsub("\n", "")) <= 3, mistake[2] .. " gave:\n" .. printed:sub(1, 2000))
end

for compiler in (os.getenv("COMPILERS") or "cc"):gmatch("%S+") do
    case("tecs build names each mistake, with " .. compiler, function()
        local game = suite.project({ ["src/main.c"] = "#include <tecs/tecs.h>\n" .. MAIN })
        for _, mistake in ipairs(mistakes) do
            game:write("src/wrong.c", sourceOf(mistake))
            check(game:fail("CC=" .. compiler .. " tecs build"), mistake, "wrong.c")
        end
    end)

    case("so does tecs dev, once for a header that several files include, with " .. compiler, function()
        local game = suite.project({
            ["src/main.c"] = '#include "parts.h"\n' .. MAIN,
            ["src/other.c"] = '#include "parts.h"\n',
            ["src/parts.h"] = "#include <tecs/tecs.h>\n",
        }):dev(nil, "CC=" .. compiler)
        game:expect("dev: started")
        for _, mistake in ipairs(mistakes) do
            game:save("src/parts.h", sourceOf(mistake))
            game:expect("changed 1 file(s)\n")
            game:expect("rebuild: failed")
            check(game.passed, mistake, "parts.h")
        end
    end)
end

case("the game's other errors stay in the compiler's words", function()
    local game = suite.project({ ["src/main.c"] = "#include <tecs/tecs.h>\nTECS_TAG(Hp);\n"
        .. "int f(void) { return enemy_type; }\nint g(void) { return missing; }\n" .. MAIN })
    local printed = game:fail("LC_ALL=C tecs build")
    holds(printed, "'enemy_type' undeclared")
    holds(printed, "'missing' undeclared")
end)

suite.finish()
