-- Random games are saved, and continued by other processes: as they were, and after an update of the game.
local harness = require("harness")
local process = require("process")
local wanderer = require("wanderer")

local SEEDS = tonumber(os.getenv("TECS_SEEDS")) or 6

-- The text sees `game` and its `world`, and may `save(name)` and `load(name)`.
local function run(version, text)
    return process.run(([[local game = require("wanderer") local world = game.start(%d)
        local function save(name) world:saveSnapshot({ path = "wanderer/" .. name }) end
        local function load(name, quiet) world:loadSnapshot({ path = "wanderer/" .. name }, { quiet = quiet }) end
        local function show() io.write(game.describe(%d)) end ]]):format(version, version) .. text)
end

local function expectSame(actual, expected, what)
    local lines = actual:gmatch("[^\n]*\n")
    for line in expected:gmatch("[^\n]*\n") do
        local other = lines()
        assert(other == line, ("%s:\n%sin place of\n%s"):format(what, other or "nothing\n", line))
    end
    assert(#actual == #expected, what .. ": " .. actual:sub(#expected + 1))
end

local function expectSameFile(name, expected)
    local isSame = process.read("wanderer/" .. name) == process.read("wanderer/" .. expected)
    assert(isSame, name .. " differs from " .. expected)
end

os.execute("mkdir -p wanderer")
for seed = 1, SEEDS do
    harness.test("seed " .. seed, function()
        wanderer.writeFiles(1)
        local moves = 100 + seed * 37 % 200
        local START = ("game.declareCurses() game.newGame(%d) game.play(%d) "):format(seed * 7919, moves)
        local saved = run(1, START .. "save('first') show()")
        local later = run(1, START .. "save('again') game.play(200) save('later') show()")
        assert(saved ~= later)
        expectSameFile("again", "first")

        expectSame(run(1, "game.declareCurses() load('first') save('again') show()"), saved, "restored")
        expectSameFile("again", "first")
        local continued = run(1, "game.declareCurses() load('first') game.play(200) save('again') show()")
        expectSame(continued, later, "continued")
        expectSameFile("again", "later")
        local undone = run(1, START .. "game.play(300) load('first') game.play(200) show()")
        expectSame(undone, later, "taken back in the same process")

        wanderer.writeFiles(2)
        expectSame(run(2, "game.declareCurses() load('first') show()"), saved, "updated")
        run(2, "load('first', true) save('again')")
        expectSame(run(2, "load('again', true) game.declareCurses() show()"), saved, "updated, with a late module")
    end)
end
