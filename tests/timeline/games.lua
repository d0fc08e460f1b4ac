-- The timeline of a C or a Lua game under `tecs dev`, driven through `tecs inspect`.
local driver = require("driver")
local suite = require("suite")
local case, equal, holds = suite.case, suite.equal, suite.holds

local isC = os.getenv("LANGUAGE_UNDER_TEST") == "c"
local SOURCE = isC and "src/main.c" or "game.lua"

local function map(objects)
    local lines = {}
    for id = 1, objects do
        lines[id] = ('<object id="%d" class="Crate" x="%d" y="0" width="8" height="8"/>'):format(id, id * 8)
    end
    return '<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">'
        .. '<objectgroup id="1" name="a">' .. table.concat(lines) .. "</objectgroup></map>"
end

local WAVE = "RIFF\44\0\0\0WAVEfmt \16\0\0\0\1\0\1\0\64\31\0\0\64\31\0\0\1\0\8\0data\8\0\0\0" .. ("\128"):rep(8)

local function filesOf(settings)
    local files = { ["assets/one.tmx"] = map(1), ["assets/two.tmx"] = map(3), ["assets/beep.wav"] = WAVE }
    if isC then
        files[SOURCE] = ("#define FPS %d\n#define BALLAST %d\n"):format(settings.fps, settings.ballast)
            .. driver.read("game.c.in")
        return files
    end
    files[SOURCE] = driver.read("game.lua")
    files["settings.lua"] = ("return { fps = %d, ballast = %d }"):format(settings.fps, settings.ballast)
    files["conf.lua"] = 'function love.conf(t) t.identity, t.window.width, t.window.height = "game", 320, 120 end'
    files["main.lua"] = ('love.run = require("tecs2d").run({ fps = %d, game = require("game") })'):format(settings.fps)
    return files
end

-- ---- Driving a game ----

-- The game would wait for a full pipe, so what it prints goes to a file.
local Game = {}
Game.__index = Game

function Game:ask(words)
    return (self.project:run("tecs inspect --wait 120 " .. words):gsub("%s*\n%s*", ""):gsub('": ', '":'))
end

-- Gives a request whose answer is the timeline's state, and returns that.
function Game:timeline(words)
    local state = {}
    for key, value in self:ask(words or "timeline"):gmatch('"([%w_]+)":([^,}]*)') do
        state[key] = tonumber(value) or value ~= "false" and value
    end
    return state
end

function Game:output()
    return driver.read(self.project.top .. "/output") or ""
end

-- Waits for output that comes after the first `after` bytes, and returns the captures.
function Game:await(pattern, after)
    local found
    local came = pcall(driver.await, function()
        found = { self:output():match(pattern, after + 1) }
        return found[1]
    end, pattern)
    assert(came, ("expected %q in:\n%s"):format(pattern, self:output():sub(after + 1):sub(-1500)))
    return unpack(found)
end

-- What the paused game draws, and at which frame. The first line may have been begun before.
function Game:shown()
    local frame, state = self:await("\nshown (%d+): ([^\n]*)\n", #self:output())
    return state, tonumber(frame)
end

function Game:count(pattern)
    return select(2, self:output():gsub(pattern, ""))
end

function Game:tap(key, frames)
    self:ask("input key=" .. key)
    return self:timeline("step frames=" .. (frames or 3)).frame
end

function Game:edit(path, old, new)
    local printed = #self:output()
    self.project:edit(path, old, new)
    self:await("%[tecs dev%] reloaded", printed)
end

function Game:saveFile(name)
    return driver.read(self.project.top .. (isC and "/game/" or "/love/game/") .. name)
end

-- Leaves the game paused at its first frame, with nothing after it.
local function start(settings)
    local project = suite.project(filesOf(settings))
    local game = setmetatable({ project = project }, Game)
    project:start("dev --headless >../output", "ALSOFT_DRIVERS=null")
    game:await("shown 1:", 0)
    game:timeline("rewind frames=1000000")
    game:ask("input key=q action=press") -- which takes over
    game:ask("input key=q action=release")
    game.start, game.printed = game:timeline().frame, #game:output()
    return game
end

-- Park and Miller's generator, which is the same in every LuaJIT.
local function generator(seed)
    return function(low, high)
        seed = seed * 16807 % 2147483647
        return low + seed % (high - low + 1)
    end
end

-- The last line that each frame has printed, which is after the inspector's edits.
local function playedStates(game)
    local states = {}
    for frame, state in game:output():sub(game.printed):gmatch("\nshown (%d+): ([^\n]*)") do
        states[tonumber(frame)] = state
    end
    return states
end

local function heroOf(game)
    return (game:ask("query search=hero"):match('"id":"(%d+)"'))
end

local function setHero(game, fields)
    local request = '{"request": "set", "entity": "%s", "components": {"Hero": %s}}'
    game:ask(driver.quote(request:format(heroOf(game), fields)))
end

-- ---- Every moment is as it was played ----

local function playAtRandom(game, random)
    local keys = { "space", "t", "s", "l", "n", "b", "right action=press", "right action=release" }
    local order = { "s", "n", "right action=press", "edit", "l", "s" } -- so that each of these comes up
    for round = 1, 12 do
        local move = order[round] or keys[random(1, #keys + 1)] or "edit"
        if move == "edit" then
            setHero(game, ('{"jumps": %d}'):format(random(100, 200)))
            game:shown()
            game:timeline("step frames=2")
        else
            game:tap(move, random(1, 12))
        end
    end
    game:shown()
    return game:timeline().last
end

-- With ballast, most frames have no snapshot and are run again.
for _, settings in ipairs({ { fps = 60, ballast = 0, seed = 7 }, { fps = 500, ballast = 6000, seed = 11 } }) do
    case(("each frame comes back as it was played, with %d more entities"):format(settings.ballast), function()
        local game, random = start(settings), generator(settings.seed)
        local last = playAtRandom(game, random)
        local played, beeps = playedStates(game), game:count("beep")
        local save, kept = assert(game:saveFile("slot.save")), assert(game:saveFile("kept.txt"))
        for _ = 1, 20 do
            local frame = random(game.start + 1, last)
            equal(game:timeline("rewind frame=" .. frame).frame, frame)
            local state, shownFrame = game:shown()
            equal(shownFrame .. " " .. state, frame .. " " .. played[frame])
        end

        game:timeline("rewind frame=" .. game.start)
        equal(game:timeline("step frames=" .. last - game.start).last, last) -- runs all of it again
        equal(game:shown(), played[last])
        equal(game:count("beep"), beeps)
        assert(game:saveFile("slot.save") == save, "the player's save has changed")
        equal(game:saveFile("kept.txt"), kept)

        local recording = game:ask(("save_recording path=build/stretch.rec from=%d"):format(game.start + 20))
        holds(recording, '"to":' .. last)
        local replayed = game.project:run("ALSOFT_DRIVERS=null tecs run --headless --fast --replay build/stretch.rec")
        equal(replayed:match(".*shown %d+: ([^|]*)|"), played[last]:match("^[^|]*"))
    end)
end

case("a very large world takes no snapshots while it runs, and goes back all the same", function()
    local game = start({ fps = 60, ballast = 1100000 })
    game:tap("right action=press", 1)
    local before, after = game:timeline(), game:timeline("step frames=200")
    holds(after.note, "the world is large")
    assert(after.bytes - before.bytes < 1e6, "the timeline has grown")
    local played = playedStates(game)[before.frame + 5]
    game:timeline("rewind frame=" .. before.frame + 5)
    equal(game:shown(), played)
end)

-- ---- One game for the rest ----

local game = start({ fps = 60, ballast = 0 })

local function field(name)
    return tonumber(game:shown():match(name .. "=(%S+)"))
end

case("playing on replays the input and its sounds, and then the game is the player's", function()
    local from = game:tap("space")
    local last = game:tap("b")
    local state = game:shown()
    equal(game:count("beep"), 0) -- steps are silent
    local paused = game:timeline("rewind frame=" .. from - 3)
    equal(paused.paused and paused.replaying and paused.last, last)
    local printed = #game:output()
    game:timeline("play")
    game:await("beep\n", printed)
    equal(game:await("shown " .. last .. ": ([^\n]*)\n", printed), state)
    game:await("shown " .. last + 2 .. ":", printed)
    equal(game:timeline("pause").replaying, false)
end)

case("taking over drops the later frames, and lets go of a key that was held in the past", function()
    local held = game:tap("right action=press", 5)
    game:tap("right action=release")
    game:timeline("rewind frame=" .. held - 2)
    local x = field("x")
    game:timeline("speed 0.5")
    local state = game:timeline("take_over")
    equal(("%d %s %g"):format(state.last, state.paused, state.speed), held - 2 .. " false 0.5")
    game:timeline("step frames=5")
    equal(field("x"), x)
    game:timeline("speed 1")
end)

case("changes compares an entity in two frames, and comes back", function()
    local from, jumps, hero = game:timeline().frame, field("jumps"), heroOf(game)
    local to, state = game:tap("space"), game:shown()
    holds(game:ask(("changes entity=%s from=%d"):format(hero, from)),
        ('"changes":[{"component":"Hero","field":"jumps","before":%d,"after":%d}]'):format(jumps, jumps + 1))
    equal(game:timeline().frame, to)
    equal(game:shown(), state)
    local spawn = '{"request": "spawn", "components": {"Ballast": {"weight": 3}}}'
    local spawned = game:ask(driver.quote(spawn)):match("%d+")
    holds(game:ask(("changes entity=%s from=%d"):format(spawned, from)),
        '"existed":false,"exists":true,"changes":[{"component":"Ballast","after":{"weight":3}}]')
end)

case("wrong requests are refused, and change nothing", function()
    local state = game:ask("timeline")
    for request, why in pairs({
        ["rewind frame=99999999"] = "the timeline has the frames from",
        ["rewind"] = "needs one of",
        ["changes entity=1 from=99999999"] = "the timeline has the frames from",
        ["save_recording path=" .. SOURCE] = "must end in .rec",
        ["save_recording from=99999998 to=99999999"] = "within the frames",
        ["save_recording path=nowhere/a.rec"] = "nowhere/a.rec",
    }) do
        holds(game.project:fail("tecs inspect " .. request), why)
    end
    equal(game:ask("timeline"), state)
end)

case("a fault is gone back from, and the same moment is watched again with the fix", function()
    local from, jumps = game:timeline().frame, field("jumps")
    game:tap("space")
    game:ask("input key=x")
    local faulted = game:timeline("step frames=5")
    equal(faulted.faulted and faulted.frame, from + 4)
    holds(game.project:fail("tecs inspect step"), "faulted")
    holds(game:ask("save_recording"), "build/timeline-1.rec")
    local back = game:timeline("rewind frame=" .. from)
    equal(not back.faulted and back.last, from + 4)
    equal(field("jumps"), jumps)
    equal(game:timeline("step frames=9").faulted, "true") -- the same input meets the same bug

    game:timeline("rewind frames=2")
    game:edit(SOURCE, isC and "abort();" or "error()", isC and 'puts("mended");' or 'print("mended")')
    local printed = #game:output()
    equal(game:timeline("step frames=4").faulted, false)
    game:await("mended\n", printed)
    equal(field("jumps"), jumps + 1)
end)

case("edits to numbers, to a component and to a map hold when going back to before them", function()
    local from, x, updates = game:timeline().frame, field("x"), field("updates")
    local entities = field("entities")
    game:tap("right action=press", 4)
    game:tap("right action=release", 1)
    equal(field("x"), x + 4 * 2)
    game:edit(SOURCE, "stride = 2", "stride = 7")
    game:edit(SOURCE, isC and "bonus = 1" or "0, 1", isC and "bonus = 100" or "0, 100")
    game:edit(SOURCE, isC and "(int, jumps)," or '"x" }, defaults = { 0, 0',
        isC and "(double, luck, 5), (int, jumps)," or '"x", "luck" }, defaults = { 0, 0, 5')
    game:edit("assets/one.tmx", "</objectgroup>",
        '<object id="9" class="Crate" x="1" y="1" width="8" height="8"/></objectgroup>')
    game:timeline("rewind frame=" .. from)
    equal(("%g %g %d"):format(field("x"), field("updates"), field("entities")),
        ("%g %g %d"):format(x, updates, entities + 1))
    holds(game:ask("get entity=" .. heroOf(game)), '"luck":5')
    game:timeline("step frames=5")
    equal(("%g %g"):format(field("x"), field("updates")), ("%g %g"):format(x + 4 * 7, updates + 5 * 100))
end)

suite.finish()
