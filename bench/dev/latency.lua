-- The time from a save to the first frame that runs the new code, in a game at 60 frames a second: the median, in
-- milliseconds. Saves fall at random within a frame.
-- usage: luajit latency.lua TECS PREFIX EXAMPLES
local driver = require("driver")

local tecs, prefix, examples = arg[1], arg[2], arg[3]

local SAVES = 21

local function report(case, size, ours, peer, peerName)
    local against = peer and ("%.1f\t%s\t%.2f"):format(peer, peerName, peer / ours) or "-\t-\t-"
    print(("%s\t%s\t%.1f\t%s"):format(case, size, ours, against))
end

-- `expected` is what the game prints when it first runs this version, and shows that its state is still there.
local function timeSave(game, path, text, expected)
    driver.sleep(0.05 + math.random() / 60)
    local began = driver.now()
    game:save(path, text)
    game:expect(expected)
    return (driver.now() - began) * 1000
end

-- ---- Lua ----

local function luaModule(version)
    local lines = { "local Unit = { speed = 10, made = 0 }", "Unit.__index = Unit",
        "function Unit.new() Unit.made = Unit.made + 1; return setmetatable({ x = 0 }, Unit) end",
        ("function Unit:version() return %d end"):format(version) }
    for i = 1, 10 do
        lines[#lines + 1] = ("function Unit:step%d(dt) self.x = self.x + Unit.speed * dt * %d end"):format(i, i)
    end
    return table.concat(lines, "\n") .. "\nreturn Unit\n"
end

local luaMain = [[
local units, shown, due = {}, nil, 0
for i = 1, %d do units[i] = require("units.unit" .. i).new() end
function love.update(dt)
    for _, unit in ipairs(units) do unit:step1(dt) end
    if units[1]:version() ~= shown then
        shown = units[1]:version()
        print("version " .. shown .. " of " .. units[1].made)
    end
end
function love.draw() -- waits as a display would
    due = math.max(due + 1 / 60, love.timer.getTime())
    love.timer.sleep(due - love.timer.getTime())
end
]]

local function measureLua(game, modules, size)
    game:write("main.lua", luaMain:format(modules))
    game:write("conf.lua", "function love.conf(t) t.window.width, t.window.height = 320, 180 end")
    for i = 1, modules do
        game:write("units/unit" .. i .. ".lua", luaModule(0))
    end
    local times = {}
    game:dev():expect("version 0 of 1\n")
    for version = 1, SAVES do
        times[version] = timeSave(game, "units/unit1.lua", luaModule(version), "version " .. version .. " of 1\n")
    end
    assert(not game.log:find("restarting"), game.log)
    report("dev.lua", size, driver.median(times))
end

-- ---- C ----

local FILE_LINES = 200

local cHeader = [[
#pragma once
#include <math.h>
#include <stdio.h>
#include <tecs/tecs.h>
TECS_COMPONENT(Mote, (float, x), (float, y));
TECS_COMPONENT(Velocity, (float, x), (float, y), (float, drag, 0.1F));
TECS_COMPONENT(Health, (int, points, 10), (float, safe_for), (tecs_entity, attacker));
TECS_COMPONENT(Weapon, (int, damage, 1), (float, reach, 8), (float, cooldown));
TECS_RESOURCE(Score, (int, points), (double, seconds));
TECS_EVENT(Died, (tecs_entity, entity));
TECS_TAG(Enemy);
TECS_TAG(Spark);
]]

-- Ours and the peer's are the same system, line for line. @ stands for a number.
local cSystem = [[
static void drift@(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Velocity *velocity = tecs_column_mut(rows, Velocity);
    const Health *health = tecs_column(rows, Health);
    for (int i = 0; i < rows->count; i++) {
        float speed = sqrtf(velocity[i].x * velocity[i].x + velocity[i].y * velocity[i].y);
        if (speed > @) {
            velocity[i].x *= 1 - velocity[i].drag;
            velocity[i].y *= 1 - velocity[i].drag;
        }
        at[i].x += velocity[i].x * rows->dt;
        at[i].y += velocity[i].y * rows->dt;
        if (health[i].points > 0)
            continue;
        tecs_spawn(rows->world, TECS(Spark), TECS(Transform2D, .x = at[i].x, .y = at[i].y));
        tecs_despawn(rows->world, rows->entities[i]);
    }
}
]]
local cRegistration = "    tecs_add_system(world, .phase = TECS_UPDATE, .each = drift@, "
    .. ".include = TECS_TYPES(Transform2D, Velocity, Health));\n"

local plainHeader = [[
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
typedef struct { float x, y, drag; } vector;
typedef struct { vector *at, *velocity; int *health, count; float dt; } batch;
void (*systems[64])(batch *);
]]
local plainSystem = [[
static void drift@(batch *rows)
{
    vector *at = rows->at;
    vector *velocity = rows->velocity;
    const int *health = rows->health;
    for (int i = 0; i < rows->count; i++) {
        float speed = sqrtf(velocity[i].x * velocity[i].x + velocity[i].y * velocity[i].y);
        if (speed > @) {
            velocity[i].x *= 1 - velocity[i].drag;
            velocity[i].y *= 1 - velocity[i].drag;
        }
        at[i].x += velocity[i].x * rows->dt;
        at[i].y += velocity[i].y * rows->dt;
        if (health[i] > 0)
            continue;
        printf("%g %g\n", at[i].x, at[i].y);
        rows->count--;
    }
}
]]

local function countLines(text)
    return select(2, text:gsub("\n", ""))
end

-- As many systems as make the file that long, and then the function that registers them.
local function cFile(top, system, head, registration, tail)
    local systems, registrations = {}, {}
    local room = FILE_LINES - countLines(top .. head .. tail)
    for i = 1, math.ceil(room / countLines(system .. registration)) do
        systems[i], registrations[i] = system:gsub("@", i), registration:gsub("@", i)
    end
    return top .. table.concat(systems) .. head .. table.concat(registrations) .. tail
end

local cMainTop = [[
#include "game.h"
static void report(tecs_rows *rows)
{
    static int shown = -1;
    if (shown != VERSION)
        printf("version %d of %d\n", shown = VERSION, rows->count), fflush(stdout);
}
static void start(tecs_world *world, float dt)
{
    for (int i = 0; i < 100000; i++)
        tecs_spawn(world, TECS(Mote, .x = i));
}
]]
local cMainTail = [[
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = report, .include = TECS_TYPES(Mote));
    PARTS
}
TECS_MAIN(.game = game, .window.width = 320, .window.height = 180);
]]

local function timeCompiler(game)
    local began = driver.now()
    local output, status = driver.shell(("cd %s && cc -O0 -c plain.c && cc plain.o -lm"):format(driver.quote(game.top)))
    assert(status == 0, output)
    return (driver.now() - began) * 1000
end

local function measureC(game, count, size)
    local calls = {}
    for i = 2, count do
        local head = ("void part%d(tecs_world *world)\n{\n"):format(i)
        game:write("src/part" .. i .. ".c", cFile('#include "game.h"\n', cSystem, head, cRegistration, "}\n"))
        calls[#calls + 1] = ("void part%d(tecs_world *); part%d(world);"):format(i, i)
    end
    local main = cFile(cMainTop, cSystem, "static void game(tecs_world *world)\n{\n", cRegistration, cMainTail)
        :gsub("PARTS", table.concat(calls, " "))
    game:write("src/game.h", cHeader)
    game:write("src/main.c", (main:gsub("VERSION", 0)))
    game:write("../plain.c",
        cFile(plainHeader, plainSystem, "int main(void)\n{\n", "    systems[@] = drift@;\n", "}\n"))
    local ours, peer = {}, {}
    game:dev():expect("version 0 of 100000\n")
    for version = 1, SAVES do
        local text = main:gsub("VERSION", version)
        ours[version] = timeSave(game, "src/main.c", text, "version " .. version .. " of 100000\n")
        peer[version] = timeCompiler(game)
    end
    assert(not game.log:find("restarting"), game.log)
    report("dev.c", size, driver.median(ours), driver.median(peer), "cc")
end

-- A real game of 17 sources, all of which include the header. Its window is small, since there may be no GPU.
local function measureGlimmer(game, path, size)
    game:write(".keep", "")
    game:run(("cp -R @/glimmer/src @/glimmer/assets ."):gsub("@", { ["@"] = driver.quote(examples) }))
    game:edit("src/main.c", ".game = game,", ".game = game, .window.width = 320, .window.height = 180,")
    local original, times = assert(driver.read(game:path(path))), {}
    game:dev():expect("dev: started")
    for version = 0, SAVES do -- the first waits for the game to start
        local text = ("%sstatic inline int version(void) { return %d; }\n"):format(original, version)
        times[math.max(version, 1)] = timeSave(game, path, text, "[tecs dev] reloaded code\n")
    end
    assert(not game.log:find("restarting"), game.log)
    report("dev.glimmer", size, driver.median(times))
end

local cases = {
    { "dev.lua", measureLua, 10, "10" },
    { "dev.lua", measureLua, 1000, "1k" },
    { "dev.c", measureC, 1, "1" },
    { "dev.c", measureC, 100, "100" },
    { "dev.glimmer", measureGlimmer, "src/hero.c", "source" },
    { "dev.glimmer", measureGlimmer, "src/glimmer.h", "header" },
}

math.randomseed(1)
for _, case in ipairs(cases) do
    if case[1]:sub(1, #prefix) == prefix then
        driver.within(tecs, unpack(case, 2))
    end
end
