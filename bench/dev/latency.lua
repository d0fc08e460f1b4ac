-- The time from a save to the first frame that runs the new code, in a game at 60 frames a second: the median, in
-- milliseconds. Saves fall at random within a frame.
-- usage: luajit latency.lua TECS PREFIX
local driver = require("driver")

local tecs, prefix = arg[1], arg[2]

local SAVES = 21
local TUA_WAITS = 250 -- 150 ms of quiet, and on average half of a 200 ms poll

local function report(case, size, ours, peer, peerName)
    print(("%s\t%s\t%.1f\t%.1f\t%s\t%.2f"):format(case, size, ours, peer, peerName, peer / ours))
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
    report("dev.lua", size, driver.median(times), TUA_WAITS, "250ms")
end

-- ---- C ----

local cHeader = "#include <tecs/tecs.h>\n#include <stdio.h>\nTECS_COMPONENT(Mote, (float, x), (float, y));\n"

local cPart = [[
static void drift(tecs_rows *rows)
{
    Mote *motes = tecs_column_mut(rows, Mote);
    for (int i = 0; i < rows->count; i++)
        motes[i].x += rows->dt * @;
}
void part@(tecs_world *world) { tecs_add_system(world, .phase = TECS_UPDATE, .each = drift,
                                                .include = TECS_TYPES(Mote, Transform2D)); }
]]

local cMain = [[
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
static void game(tecs_world *world)
{
    tecs_add_system(world, .phase = TECS_STARTUP, .run = start);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = report, .include = TECS_TYPES(Mote));
    PARTS
}
TECS_MAIN(.game = game, .window.width = 320, .window.height = 180);
]]

-- The peer is the very commands that the build runs for that file, in a copy of the project.
local function compilerAlone(game)
    local copy = driver.quote(game.top .. "/copy")
    local listed = game:shell("cp -a . " .. copy .. " && cd " .. copy .. " && rm build/.tecs/dev/game.so"
        .. " && ninja -d keeprsp -f build/.tecs/dev/build.ninja && ninja -f build/.tecs/dev/build.ninja -t commands")
    local command = ("cd %s && %s && %s"):format(copy, listed:match("[^\n]* 'src/main%.c' [^\n]*"),
        listed:match("([^\n]+)\n$"))
    return function()
        local began = driver.now()
        local output, status = driver.shell(command)
        assert(status == 0, output)
        return (driver.now() - began) * 1000
    end
end

local function measureC(game, count, size)
    local calls = {}
    for i = 2, count do
        game:write("src/part" .. i .. ".c", cHeader .. cPart:gsub("@", i))
        calls[#calls + 1] = ("void part%d(tecs_world *); part%d(world);"):format(i, i)
    end
    local function main(version)
        return cHeader .. cMain:gsub("VERSION", version):gsub("PARTS", table.concat(calls, "\n"))
    end
    game:write("src/main.c", main(0))
    local ours, peer = {}, {}
    game:dev():expect("version 0 of 100000\n")
    local compile = compilerAlone(game)
    for version = 1, SAVES do
        ours[version] = timeSave(game, "src/main.c", main(version), "version " .. version .. " of 100000\n")
        peer[version] = compile()
    end
    assert(not game.log:find("restarting"), game.log)
    report("dev.c", size, driver.median(ours), driver.median(peer), "cc")
end

local cases = {
    { "dev.lua", measureLua, 10, "10" },
    { "dev.lua", measureLua, 1000, "1k" },
    { "dev.c", measureC, 1, "1" },
    { "dev.c", measureC, 100, "100" },
}

math.randomseed(1)
for _, case in ipairs(cases) do
    if case[1]:sub(1, #prefix) == prefix then
        driver.within(tecs, unpack(case, 2))
    end
end
