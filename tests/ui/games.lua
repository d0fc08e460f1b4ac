-- Whole games with a menu, in both languages: settings, recordings and reloads.
local driver = require("driver")
local ffi = require("ffi")
local suite = require("suite")

-- Each prints what a press has chosen. Given SCRIPT, it presses Down twelve times by itself, and then says what has
-- the focus, and which row is declared first, whenever that changes.
local games = {
    C = { ["src/main.c"] = [[
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/tecs.h>
#include <tecs/ui.h>
static bool options;
static int presses;
static char said[64];
static void declare(tecs_world *world, float dt)
{
    char label[32], seen[64] = "";
    if (options) {
        if (tecs_ui_options(world))
            printf("volume %.2f\n", tecs_bus_volume(world, "master")), options = false;
        return;
    }
    tecs_ui_rows rows;
    tecs_ui_menu(world, "Title");
    options = tecs_ui_button(world, "Options");
    tecs_ui_list(world, 100, &rows, .height = 200);
    for (int row = rows.first; row < rows.end; row++) {
        snprintf(label, sizeof label, "Level %d", row + 1);
        if (tecs_ui_button(world, label))
            printf("%s\n", label);
        if (tecs_ui_focused(world))
            snprintf(seen, sizeof seen, "%s from %d", label, rows.first + 1);
    }
    tecs_ui_end(world);
    tecs_ui_end(world);
    if (getenv("SCRIPT") && strcmp(seen, said))
        puts(strcpy(said, seen)), fflush(stdout);
}
static void play(tecs_world *world, float dt)
{
    if (getenv("SCRIPT") && tecs_time(world)->frames > 2 && presses < 12) {
        presses++;
        tecs_input_feed(world, TECS(KeyPressed, .key = "down", .scancode = "down"));
        tecs_input_feed(world, TECS(KeyReleased, .key = "down", .scancode = "down"));
    }
}
static void game(tecs_world *world)
{
    tecs_ui_install(world, .pressed.sound = "assets/click.wav");
    tecs_add_system(world, .phase = TECS_FIRST, .run = play);
    tecs_add_system(world, .phase = TECS_UPDATE, .run = declare);
}
TECS_MAIN(.game = game, .identity = "menus", .window = {.width = 160, .height = 120});
]] },
    Lua = { ["conf.lua"] = "function love.conf(t) t.identity, t.window.width, t.window.height = 'menus', 160, 120 end",
        ["main.lua"] = "love.run = require('tecs2d').run({ game = require('game') })", ["game.lua"] = [[
local tecs, tecs2d = require("tecs"), require("tecs2d")
local ui, state = tecs.ui, { frames = 0, said = "" }
io.stdout:setvbuf("line")
local function declare(_, world)
    if state.options then
        if ui.options(world) then
            print(("volume %.2f"):format(love.audio.getVolume()))
            state.options = false
            local source = love.audio.newSource(love.sound.newSoundData(8), "static")
            source:setVolume(0.5)
            ui.setSettings(world, { music = 0.5 })
            ui.addSource(world, source, "music")
            ui.setOwnSetting(world, "language", ui.ownSetting(world, "language", 1) + 1)
            assert(ui.ownSetting(world, "language", 0) > 1)
            assert(source:getVolume() == 0.25)
        end
        return
    end
    ui.menu(world, "Title")
    state.options = ui.button(world, "Options")
    local first, last = ui.list(world, 100, { height = 200 })
    for row = first, last do
        local label = ("Level %d"):format(row)
        if ui.button(world, label) then print(label) end
        if os.getenv("SCRIPT") and ui.focused(world) and state.said ~= label .. " from " .. first then
            state.said = label .. " from " .. first
            print(state.said)
        end
    end
    ui.finish(world)
    ui.finish(world)
end
local function play()
    state.frames = state.frames + 1
    if os.getenv("SCRIPT") and state.frames > 2 and state.frames <= 14 then
        tecs2d.input.feed(tecs2d.KeyPressed("down", "down"))
        tecs2d.input.feed(tecs2d.KeyReleased("down", "down"))
    end
end
return function(world)
    ui.install(world, { pressed = { sound = "assets/click.wav" } })
    world:addSystem({ phase = tecs.phases.First, run = play })
    world:addSystem({ phase = tecs.phases.Update, run = declare })
end
]] },
}

-- Eight samples of silence.
for _, files in pairs(games) do
    files["assets/click.wav"] = "RIFF\52\0\0\0WAVEfmt \16\0\0\0\1\0\1\0\64\31\0\0\128\62\0\0\2\0\16\0"
        .. "data\16\0\0\0" .. ("\0"):rep(16)
end

-- A recording of these keys; see src/app/recording.c.
local function recording(keys)
    local frame = "\0" .. ffi.string(ffi.new("double[1]", 1 / 60), 8)
    local presses = keys:gsub("(%S+) *", function(key)
        local names = (key .. "\0"):rep(2)
        return "\1" .. names .. "\0" .. frame .. "\2" .. names .. frame:rep(2)
    end)
    return "TECSREC1" .. ffi.string(ffi.new("uint64_t[1]", 1), 8) .. frame:rep(2) .. presses
end

local function replay(project, options)
    local output, status = project:shell("ALSOFT_DRIVERS=null XDG_DATA_HOME=$PWD/.data tecs run --fast " .. options)
    assert(status == 0, output)
    return output
end

for _, language in ipairs({ "C", "Lua" }) do
    suite.case("a replay works the menus, and the settings are saved, in " .. language, function()
        local project = suite.project(games[language])
        project:write(".rec", recording("down down return up up return left left escape"))
        local expected = "Level 2\nvolume 0.90\n"
        suite.holds(replay(project, "--replay .rec --record .again"), expected)
        suite.equal(replay(project, "--replay .again"), expected)
        local path = driver.shell("find " .. driver.quote(project:path(".data")) .. " -name settings.txt")
        suite.holds(driver.read(path:match("[^\n]+")), "master 90\n")
    end)

    suite.case("an edit shows, with the focus and the scrolling kept, in " .. language, function()
        local project = suite.project(games[language]):dev("--headless", "SCRIPT=1 ALSOFT_DRIVERS=null")
        project:expect("Level 12 from 7\n")
        project:edit(language == "C" and "src/main.c" or "game.lua", "Level %d", "Stage %d")
        project:expect("Stage 12 from 7\n")
        suite.lacks(project.log, "restart")
    end)
end

suite.finish()
