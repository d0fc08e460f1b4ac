-- What a save does to a module and its state. The cases share one running game, and each has modules of its own.
local suite = require("suite")
local case, equal, holds = suite.case, suite.equal, suite.holds

local game = suite.play({})

-- Adds a module to the running game, as the global of its name.
local function add(name, text)
    game:save(name .. ".lua", text)
    game:expect(name .. ".lua takes effect when the game next loads it")
    equal(game:ask(("_G[%q] = require(%q)"):format(name, name)), "")
end

local function edit(name, old, new)
    game:edit(name .. ".lua", old, new)
    game:expect("[tecs dev] reloaded " .. name .. "\n")
end

local function check(code, expected)
    equal(game:ask(code), expected)
end

case("captured modules and live objects use the new functions", function()
    add("enemy", [[
        local Enemy = {}
        Enemy.__index = Enemy
        function Enemy.new() return setmetatable({ hp = 3 }, Enemy) end
        function Enemy:speak() return "grr", getmetatable(self) == Enemy end
        return Enemy]])
    check("orc, speak = enemy.new(), enemy.speak; orc.hp = 1", "")
    edit("enemy", "grr", "roar")
    check("orc.hp, enemy == require('enemy'), orc:speak()", "1 true roar true")
    check("speak(enemy.new())", "roar true")
end)

case("what the game changed is kept, and what it never changed takes the edit", function()
    local text = "return { score = %d, speed = %d, list = {}, boss = { hp = %d, name = '%s' }, key = 'k', odd = 0/0 }"
    add("rule", text:format(0, 10, 5, "Ann"))
    check("rule.score, rule.list[1], rule.boss.hp, rule.key, rule.extra, boss = 7, 'x', 2, nil, 9, rule.boss", "")
    game:reload("rule", text:format(100, 20, 50, "Bob"))
    check("rule.score, rule.speed, rule.list[1], boss.hp, boss.name, rule.key, rule.extra", "7 20 x 2 Bob nil 9")
    game:reload("rule", text:format(100, 30, 50, "Bob"):gsub("0/0", "1") .. "")
    check("rule.score, rule.speed, rule.odd", "7 30 1")
end)

case("undoing an edit reloads", function()
    add("undo", "return { speed = 1 }")
    edit("undo", "1", "2")
    edit("undo", "2", "1")
    check("undo.speed", "1")
end)

case("top-level locals start afresh, unless the module also holds them", function()
    add("locals", [[
        local M, enemies, count, shared = {}, {}, 0, {}
        M.shared = shared
        function M.add() count = count + 1; enemies[count] = 1; shared[#shared + 1] = 1 end
        function M.sizes() return #enemies, count, #shared, "a" end
        return M]])
    check("locals.add(); locals.add(); return locals.sizes()", "2 2 2 a")
    edit("locals", '"a"', '"b"')
    check("locals.sizes()", "0 0 2 b")
end)

case("a module that returns a function is replaced", function()
    add("greet", "local word = 'hi'; return function() return word end")
    edit("greet", "hi", "yo")
    check("greet(), require('greet')()", "hi yo")
end)

case("fields come, go and change their type", function()
    add("shape", "return { size = { 1, 2 }, count = 1, gone = function() end, old = 1, cache = {} }")
    check("shape.count, shape.cache.a = 5, 1", "")
    game:reload("shape", "return { size = 3, count = { n = 0 }, added = { 4 } }")
    check("shape.size, shape.count.n, shape.added[1], shape.gone, shape.old, shape.cache.a", "3 0 4 nil nil 1")
end)

case("a list takes the edit only while the game has left it alone", function()
    add("lists", "return { waves = { 1, 2, 3 }, queue = { 'a', 'b' } }")
    check("table.remove(lists.queue, 1)", "a")
    game:reload("lists", "return { waves = { 5, 6 }, queue = { 'a', 'b', 'c' } }")
    check("table.concat(lists.waves), table.concat(lists.queue)", "56 b")
end)

case("a field that picks one of several tables or functions can be edited", function()
    add("pick", [[
        local M = { easy = { hits = 0 }, hard = { hits = 0 } }
        function M.walk() return "walk" end
        function M.run() return "run" end
        M.mode, M.move = M.easy, M.walk
        return M]])
    check("pick.easy.hits, pick.hard.hits, walk = 1, 2, pick.walk", "")
    edit("pick", "M.easy, M.walk", "M.hard, M.run")
    check("pick.easy.hits, pick.hard.hits, pick.mode == pick.hard, pick.move(), walk()", "1 2 true run walk")
end)

case("a reload that fails halfway changes nothing, and the fix applies all of it", function()
    add("first", "Level = 1; return { f = function() return 1 end }")
    add("second", "local first = require('first'); return { g = function() return 1 end }")
    game:save("second.lua", "return {")
    game:expect("rebuild: failed")
    game:save("first.lua", "Level = 2; function love.focus() end; return { f = function() return 2 end, n = 1 }")
    game:expect("rebuild: failed")
    game:save("second.lua", "require('first').leak = 1; Leak = 1\nerror('halfway')")
    game:expect("not reloaded:\nsecond.lua:2: halfway")
    check("first.f(), first.n, first.leak, second.g(), Level, Leak, love.focus", "1 nil nil 1 1 nil nil")
    check("corner", "red")
    game:reload("second", "local n = require('first').f(); return { g = function() return n end }")
    check("first.f(), first.n, second.g(), Level", "2 1 2 2")
    check("corner", "0.0 0.0 0.0")
end)

case("a file that has lost its end is refused", function()
    add("half", "local M = {}\nfunction M.f() return 1 end\nreturn M")
    game:save("half.lua", "local M = {}\n")
    game:expect("half.lua: the module no longer returns anything")
    check("half.f(), require('half') == half", "1 true")
    game:reload("half", "return { f = function() return 2 end }")
    check("half.f()", "2")
end)

case("globals follow the same rule", function()
    add("globals", [[
        Lives, Gravity, Player = 3, 10, { x = 0 }
        Options = Options or { volume = 1 }
        function Player:name() return "a" end
        function helper() return 1 end]])
    check("Lives, Player.x, Options.volume, hero = 1, 50, 0, Player", "")
    game:reload("globals", [[
        Lives, Gravity, Player = 5, 20, { x = 9 }
        Options = Options or { volume = 1 }
        function Player:name() return "b" end]])
    check("Lives, Gravity, Player.x, Options.volume, hero == Player, hero:name(), helper", "1 20 50 0 true b nil")
end)

case("a class may be spread over files", function()
    game:save("part.lua", "Whole.fuel = 1; function Whole.part() return 1 end")
    game:expect("part.lua takes effect")
    add("whole", "Whole = {}; require('part'); function Whole.own() return 1 end")
    check("Whole.fuel = 0", "")
    edit("whole", "return 1", "return 2")
    edit("part", "return 1", "return 3")
    check("Whole.own(), Whole.part(), Whole.fuel", "2 3 0")
end)

case("module(...) files reload", function()
    add("legacy", "module(..., package.seeall)\nscore, speed = 0, 1\nfunction get() return score, speed, 'a' end")
    check("legacy.score = 4", "")
    edit("legacy", "0, 1\nfunction get() return score, speed, 'a'", "0, 2\nfunction get() return score, speed, 'b'")
    check("legacy.get()", "4 2 b")
end)

case("objects of a class that the module keeps to itself get its new methods", function()
    add("guns", [[
        local Bullet, methods = {}, {}
        Bullet.__index = Bullet
        function Bullet:damage() return 1 end
        function methods.reach() return 1 end
        return { fire = function() return setmetatable({}, Bullet), setmetatable({}, { __index = methods }) end }]])
    check("bullet, arrow = guns.fire()", "")
    edit("guns", "function Bullet:damage() return 1 end\n        function methods.reach() return 1 end", [[
        function Bullet:damage() return self:base() end; function Bullet:base() return 2 end
        function methods.reach() return 3 end; function methods.fly() return 4 end]])
    check("bullet:damage(), arrow.reach(), arrow.fly()", "2 3 4")
end)

case("subclasses that copied their methods get the new ones", function()
    add("class", [[
        return function(parent)
            local class = {}
            for key, value in pairs(parent or {}) do class[key] = value end
            class.__index = class
            return class
        end]])
    add("animal", "local A = class(); function A:legs() return 4 end; return A")
    add("dog", "local D = class(animal); function D:bark() return 'woof' end; return D")
    check("rex = setmetatable({}, dog)", "")
    edit("animal", "return 4 end", "return self:pairs() * 2 end; function A:pairs() return 3 end")
    check("rex:legs()", "6")
    edit("dog", "return 'woof' end", "return 'arf' end; function D:legs() return 1 end")
    check("rex:bark(), rex:legs(), animal:legs()", "arf 1 6")
end)

case("closures from before the reload share their locals with the new code", function()
    add("ticks", [[
        local count = 0
        local function step() return 1 end
        return { timer = function() return function() count = count + step() end end,
                 count = function() return count end }]])
    check("tick = ticks.timer(); tick()", "")
    edit("ticks", "return 1", "return 10")
    check("tick(); return ticks.count()", "10")
end)

case("a suspended coroutine goes on, and calls the new functions", function()
    add("script", [[
        local M = {}
        function M.line() return "a" end
        function M.play() local line = M.line; while true do coroutine.yield(line()) end end
        return M]])
    check("scene = coroutine.wrap(script.play); return scene()", "a")
    edit("script", '"a"', '"b"')
    check("scene()", "b")
end)

case("compiled loops call the new functions", function()
    add("hot", "return { f = function() return 1 end }")
    check("local f = hot.f; function sum() local n = 0; for _ = 1, 999 do n = n + f() end; return n end", "")
    check("sum(), sum()", "999 999")
    edit("hot", "1", "2")
    check("sum()", "1998")
end)

case("wrappers and registrations are not doubled", function()
    check("Hooks, Events = {}, {}; function Trail() return 'base' end", "")
    local text = [[
        local inner = Trail
        function Trail() return inner() .. " %s" end
        table.insert(Hooks, function() return "%s" end)
        local function listener() end
        Events[listener] = true
        return { __unload = function() Unloaded = (Unloaded or 0) + 1; Events[listener] = nil end }]]
    add("moda", text:format("a", "a"))
    add("modb", text:format("b", "b"))
    game:reload("moda", text:format("A", "A"))
    game:reload("modb", text:format("B", "B"))
    game:reload("moda", text:format("Z", "Z"))
    check("Trail(), #Hooks, Hooks[1](), Hooks[2](), Unloaded", "base Z B 2 Z B 3")
    check("local n = 0; for _ in pairs(Events) do n = n + 1 end; return n", "2")
    game:reload("moda", "return {}")
    check("#Hooks, Hooks[1]()", "1 B")
end)

case("modules that require each other reload", function()
    game:save("ping.lua", "local M = {}; package.loaded[...] = M; M.other = require('pong'); M.n = 1; return M")
    game:expect("ping.lua takes effect")
    add("pong", "local M = {}; package.loaded[...] = M; M.other = require('ping'); M.n = 1; return M")
    edit("pong", "n = 1", "n = 2")
    edit("ping", "n = 1", "n = 3")
    check("pong.n, pong.other.n, pong.other.other == pong", "2 3 true")
end)

case("a module whose first load failed loads once it is fixed", function()
    game:save("late.lua", "error('not yet')")
    game:expect("late.lua takes effect")
    holds(game:ask("require('late')"), "late.lua:1: not yet")
    game:save("late.lua", "return { n = 1 }")
    game:expect("late.lua takes effect")
    check("require('late').n", "1")
end)

case("another module's table is never merged into", function()
    add("units", "return { get = function(i) return Units[i] end }")
    check("Units = { { name = 'a' }, { name = 'b' } }", "")
    add("focus", "return { unit = units.get(1) }")
    edit("focus", "1", "2")
    check("Units[1].name, Units[2].name, focus.unit.name", "a b b")
end)

case("physics worlds and other objects go on, and an edited font is taken", function()
    add("things", [[
        local world = love.physics.newWorld()
        return { world = world, font = love.graphics.newFont(10),
                 bodies = function() return world:getBodyCount() end }]])
    check("body, height = love.physics.newBody(things.world), things.font:getHeight()", "")
    edit("things", "10", "30")
    check("things.bodies(), things.font:getHeight() > height", "1 true")
end)

case("bodies and music that a top level makes are not doubled", function()
    check("Space = love.physics.newWorld(); require('love.sound'); require('love.audio')", "")
    add("stage", [[
        local music = love.audio.newSource(love.sound.newSoundData(44100))
        music:setLooping(true)
        music:play()
        love.physics.newBody(Space, 1, 0)
        local ball = love.physics.newBody(Space, 2, 0)
        return { hero = love.physics.newBody(Space, 3, 0), parts = function() return ball:getX(), music end }]])
    check("stage.hero:setX(30)", "")
    edit("stage", "Space, 2", "Space, 20")
    game:edit("stage.lua", "return { hero", "error('x') return { hero")
    game:expect("not reloaded")
    edit("stage", "error('x') ", "")
    check("Space:getBodyCount(), love.audio.getActiveSourceCount(), stage.hero:getX(), (stage.parts())", "3 1 30 20")
end)

case("a module that has read a file reloads with it", function()
    game:save("words.txt", "one")
    game:expect("words.txt takes effect")
    add("words", "return { text = (love.filesystem.read('words.txt')) }")
    game:save("words.txt", "two")
    game:expect("reloaded words\n")
    check("words.text", "two")
end)

case("a module that the game has unloaded stays unloaded", function()
    add("level", "return { n = 1 }")
    check("package.loaded.level = nil", "")
    game:save("level.lua", "return { n = 2 }")
    game:expect("level.lua takes effect")
    check("package.loaded.level, level.n", "nil 1")
end)

case("a deleted module stays as it is", function()
    add("doomed", "return { n = 1 }")
    os.remove(game:path("doomed.lua"))
    game:expect("doomed has no file any more")
    check("require('doomed').n, love.filesystem.getInfo('doomed.lua')", "1 nil")
end)

case("C types are declared once, and a changed one restarts the game", function()
    add("vec", [[
        local ffi = require("ffi")
        ffi.cdef("struct vec { double x; };")
        return ffi.metatype("struct vec", { __index = { size = function(v) return v.x end } })]])
    local pid = game:ask("v = vec(2); return pid()")
    edit("vec", "return v.x", "return v.x * 2")
    check("v:size(), vec(1):size(), pid()", "4 2 " .. pid)
    game:edit("vec.lua", "double x;", "double x, y;")
    game:expect("dev: restarting the game: vec.lua changed a C declaration")
    check("require('vec')(1, 5).y", "5")
end)

case("500 reloads keep the state, and leave nothing behind", function()
    local text = "local M, big = { count = 0 }, {}; for i = 1, 500 do big[i] = {} end; M.__index = M\n"
        .. "function M.step() M.count = M.count + 1; return %d, #big end; return M"
    add("many", text:format(0))
    check("object = setmetatable({}, many)", "")
    local kilobytes = "collectgarbage(); collectgarbage(); return collectgarbage('count')"
    local before
    for round = 1, 500 do
        game:reload("many", text:format(round))
        if round % 50 == 0 then
            check("object.step()", round .. " 500")
            before = before or tonumber(game:ask(kilobytes))
        end
    end
    check("many.count", "10")
    local grown = tonumber(game:ask(kilobytes)) - before
    assert(grown < 64, grown .. " KB more")
end)

case("a module of many tables, in a game of many more, reloads like any other", function()
    local text = "local M = { rows = {} }; for i = 1, 9000 do M.rows[i] = { price = 1 } end\n"
        .. "function M.get() return 1 end; return M"
    local large = suite.play({ ["shop.lua"] = text, ["main.lua"] = [[
        shop = require("shop")
        chain = { get = shop.get, [shop.get] = "by key" }
        for _ = 1, 200000 do chain = { chain } end
        first = shop.rows[9000] ]] })
    large:reload("shop", (text:gsub("= 1 }", "= 2 }"):gsub("return 1", "return 2")))
    equal(large:ask("local at = chain; while at[1] do at = at[1] end; return at.get(), at[shop.get], first.price"),
        "2 by key 2")
end)

suite.finish()
