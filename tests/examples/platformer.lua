-- Plays the platformer to its end, by itself and through its menus.
local driver = require("driver")
local example = require("example")
local run = require("platformer_run")
local suite = require("suite")

local LEVEL, WON = run.toTheFerry .. run.home, "Home with 13 of 13 acorns in 19.2 s\n"

local function play(keys, project)
    return (example.replay(project or example.copy("platformer"), run.recording(keys)))
end

local function played(times)
    return (run.begin .. LEVEL):rep(times)
end

suite.case("the run wins with every acorn, and playing again starts from the very beginning", function()
    suite.equal(play(played(2)), WON .. WON)
end)

suite.case("a pause stops the clock, the ferry and the beetles", function()
    suite.equal(play(run.begin .. run.toTheFerry .. "escape 100 escape " .. run.home), WON)
end)

suite.case("the pause menu starts again, and quits", function()
    local again, quit = "escape 5 down 5 return ", "5 up 5 return 5 "
    suite.equal(play(run.begin .. run.toTheFerry .. again .. LEVEL .. quit .. played(1)), WON)
end)

suite.case("a key that is chosen in the options is kept for the next game", function()
    local project, withJ = example.copy("platformer"), LEVEL:gsub("space", "j")
    local toJump = "5 down 5 return " .. ("5 down "):rep(7)
    suite.equal(play(toJump .. "5 return 5 j 5 escape 5 up " .. run.begin .. withJ, project), WON)
    example.keepSaves(project)
    suite.equal(play(run.begin .. withJ, project), WON)
end)

suite.case("only the first spawn or move of each kind searches for its archetype", function()
    local project = example.copy("platformer")
    local counting = [[game = function(world)
        require("game")(world)
        world:addSystem({ phase = require("tecs").phases.Shutdown, run = function()
            local stats = world:getStats()
            print(stats.spawns, stats.slowSpawns, stats.slowMoves)
        end })
    end]]
    project:write("main.lua", (driver.read(project:path("main.lua")):gsub('game = require%("game"%)', counting)))
    local function counts(times)
        return play(played(times), project):match("(%d+)\t(%d+\t%d+)")
    end
    local spawns, slow = counts(2) -- the second run begins in another state than the first
    local moreSpawns, moreSlow = counts(3)
    assert(tonumber(moreSpawns) > tonumber(spawns))
    suite.equal(moreSlow, slow)
end)

suite.finish()
