-- After a change to the level or to how the squirrel moves, record the run anew:
--     tecs run examples/platformer --record tests/examples/platformer.rec
local driver = require("driver")
local example = require("example")
local suite = require("suite")

local recording, WON = driver.read("platformer.rec"), "Home with 13 of 13 acorns in 18.2 s\n"

suite.case("the recorded run wins with every acorn", function()
    suite.equal(example.replay(example.copy("platformer"), recording), WON)
end)

-- In place of the Escape at its end, the run goes on from the Space that left the title; see src/app/recording.c.
local function played(times)
    local press, release = "\1space\0space\0\0", "\2space\0space\0"
    local begun, ended = recording:find(release, 1, true), recording:find("\1escape", 1, true)
    local again = press .. recording:sub(begun, ended - 1)
    return recording:sub(1, ended - 1) .. again:rep(times - 1) .. recording:sub(ended)
end

suite.case("playing again starts from the very beginning", function()
    suite.equal(example.replay(example.copy("platformer"), played(2)), WON .. WON)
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
        return example.replay(project, played(times)):match("(%d+)\t(%d+\t%d+)")
    end
    local spawns, slow = counts(2) -- the second run begins in another state than the first
    local moreSpawns, moreSlow = counts(3)
    assert(tonumber(moreSpawns) > tonumber(spawns))
    suite.equal(moreSlow, slow)
end)

suite.finish()
