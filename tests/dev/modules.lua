-- What a save does to a module and its state. The cases share one running game, and each has modules of its own.
local suite = require("suite")
local case, equal, holds = suite.case, suite.equal, suite.holds

local game = suite.play({})

case("captured modules and live objects use the new functions", function()
    game:add("enemy", [[
        local Enemy = {}
        Enemy.__index = Enemy
        function Enemy.new() return setmetatable({ hp = 3 }, Enemy) end
        function Enemy:speak() return "grr", getmetatable(self) == Enemy end
        return Enemy]])
    game:check("orc, speak = enemy.new(), enemy.speak; orc.hp = 1", "")
    game:change("enemy", "grr", "roar")
    game:check("orc.hp, enemy == require('enemy'), orc:speak()", "1 true roar true")
    game:check("speak(enemy.new())", "roar true")
end)

case("what the game changed is kept, and what it never changed takes the edit", function()
    local text = "return { score = %d, speed = %d, list = {}, boss = { hp = %d, name = '%s' }, key = 'k', odd = 0/0 }"
    game:add("rule", text:format(0, 10, 5, "Ann"))
    game:check("rule.score, rule.list[1], rule.boss.hp, rule.key, rule.extra, boss = 7, 'x', 2, nil, 9, rule.boss", "")
    game:reload("rule", text:format(100, 20, 50, "Bob"))
    game:check("rule.score, rule.speed, rule.list[1], boss.hp, boss.name, rule.key, rule.extra", "7 20 x 2 Bob nil 9")
    game:reload("rule", text:format(100, 30, 50, "Bob"):gsub("0/0", "1") .. "")
    game:check("rule.score, rule.speed, rule.odd", "7 30 1")
end)

case("undoing an edit reloads", function()
    game:add("undo", "return { speed = 1 }")
    game:change("undo", "1", "2")
    game:change("undo", "2", "1")
    game:check("undo.speed", "1")
end)

case("a module that returns a function is replaced", function()
    game:add("greet", "local word = 'hi'; return function() return word end")
    game:change("greet", "hi", "yo")
    game:check("greet(), require('greet')()", "hi yo")
end)

case("fields come, go and change their type", function()
    game:add("shape", "return { size = { 1, 2 }, count = 1, gone = function() end, old = 1, cache = {} }")
    game:check("shape.count, shape.cache.a = 5, 1", "")
    game:reload("shape", "return { size = 3, count = { n = 0 }, added = { 4 } }")
    game:check("shape.size, shape.count.n, shape.added[1], shape.gone, shape.old, shape.cache.a", "3 0 4 nil nil 1")
end)

case("a list takes the edit only while the game has left it alone", function()
    game:add("lists", "return { waves = { 1, 2, 3 }, queue = { 'a', 'b' } }")
    game:check("table.remove(lists.queue, 1)", "a")
    game:reload("lists", "return { waves = { 5, 6 }, queue = { 'a', 'b', 'c' } }")
    game:check("table.concat(lists.waves), table.concat(lists.queue)", "56 b")
end)

case("a field that picks one of several tables or functions can be edited", function()
    game:add("pick", [[
        local M = { easy = { hits = 0 }, hard = { hits = 0 } }
        function M.walk() return "walk" end
        function M.run() return "run" end
        M.mode, M.move = M.easy, M.walk
        return M]])
    game:check("pick.easy.hits, pick.hard.hits, walk = 1, 2, pick.walk", "")
    game:change("pick", "M.easy, M.walk", "M.hard, M.run")
    game:check("pick.easy.hits, pick.hard.hits, pick.mode == pick.hard, pick.move(), walk()", "1 2 true run walk")
end)

case("a reload that fails halfway changes nothing, and the fix applies all of it", function()
    game:add("first", "Level = 1; return { f = function() return 1 end }")
    game:add("second", "local first = require('first'); return { g = function() return 1 end }")
    game:save("second.lua", "return {")
    game:expect("rebuild: failed")
    game:save("first.lua", "Level = 2; function love.focus() end; return { f = function() return 2 end, n = 1 }")
    game:expect("rebuild: failed")
    game:save("second.lua", "require('first').leak = 1; Leak = 1\nerror('halfway')")
    game:expect("not reloaded:\nsecond.lua:2: halfway")
    game:check("first.f(), first.n, first.leak, second.g(), Level, Leak, love.focus", "1 nil nil 1 1 nil nil")
    game:check("corner", "red")
    game:reload("second", "local n = require('first').f(); return { g = function() return n end }")
    game:check("first.f(), first.n, second.g(), Level", "2 1 2 2")
    game:check("corner", "0.0 0.0 0.0")
end)

case("a file that has lost its end is refused", function()
    game:add("half", "local M = {}\nfunction M.f() return 1 end\nreturn M")
    game:save("half.lua", "local M = {}\n")
    game:expect("half.lua: the module no longer returns anything")
    game:check("half.f(), require('half') == half", "1 true")
    game:reload("half", "return { f = function() return 2 end }")
    game:check("half.f()", "2")
end)

case("globals follow the same rule", function()
    game:add("globals", [[
        Lives, Gravity, Player = 3, 10, { x = 0 }
        Options = Options or { volume = 1 }
        function Player:name() return "a" end
        function helper() return 1 end]])
    game:check("Lives, Player.x, Options.volume, hero = 1, 50, 0, Player", "")
    game:reload("globals", [[
        Lives, Gravity, Player = 5, 20, { x = 9 }
        Options = Options or { volume = 1 }
        function Player:name() return "b" end]])
    game:check("Lives, Gravity, Player.x, Options.volume, hero == Player, hero:name(), helper", "1 20 50 0 true b nil")
end)

case("a class may be spread over files", function()
    game:save("part.lua", "Whole.fuel = 1; function Whole.part() return 1 end")
    game:expect("part.lua takes effect")
    game:add("whole", "Whole = {}; require('part'); function Whole.own() return 1 end")
    game:check("Whole.fuel = 0", "")
    game:change("whole", "return 1", "return 2")
    game:change("part", "return 1", "return 3")
    game:check("Whole.own(), Whole.part(), Whole.fuel", "2 3 0")
end)

case("module(...) files reload", function()
    game:add("legacy", "module(..., package.seeall)\nscore, speed = 0, 1\nfunction get() return score, speed, 'a' end")
    game:check("legacy.score = 4", "")
    game:change("legacy", "0, 1\nfunction get() return score, speed, 'a'",
        "0, 2\nfunction get() return score, speed, 'b'")
    game:check("legacy.get()", "4 2 b")
end)

case("objects of a class that the module keeps to itself get its new methods", function()
    game:add("guns", [[
        local Bullet, methods = {}, {}
        Bullet.__index = Bullet
        function Bullet:damage() return 1 end
        function methods.reach() return 1 end
        return { fire = function() return setmetatable({}, Bullet), setmetatable({}, { __index = methods }) end }]])
    game:check("bullet, arrow = guns.fire()", "")
    game:change("guns",
        "function Bullet:damage() return 1 end\n        function methods.reach() return 1 end", [[
        function Bullet:damage() return self:base() end; function Bullet:base() return 2 end
        function methods.reach() return 3 end; function methods.fly() return 4 end]])
    game:check("bullet:damage(), arrow.reach(), arrow.fly()", "2 3 4")
end)

case("subclasses that copied their methods get the new ones", function()
    game:add("class", [[
        return function(parent)
            local class = {}
            for key, value in pairs(parent or {}) do class[key] = value end
            class.__index = class
            return class
        end]])
    game:add("animal", "local A = class(); function A:legs() return 4 end; return A")
    game:add("dog", "local D = class(animal); function D:bark() return 'woof' end; return D")
    game:check("rex = setmetatable({}, dog)", "")
    game:change("animal", "return 4 end", "return self:pairs() * 2 end; function A:pairs() return 3 end")
    game:check("rex:legs()", "6")
    game:change("dog", "return 'woof' end", "return 'arf' end; function D:legs() return 1 end")
    game:check("rex:bark(), rex:legs(), animal:legs()", "arf 1 6")
end)

case("closures from before the reload share their locals with the new code", function()
    game:add("ticks", [[
        local count = 0
        local function step() return 1 end
        return { timer = function() return function() count = count + step() end end,
                 count = function() return count end }]])
    game:check("tick = ticks.timer(); tick()", "")
    game:change("ticks", "return 1", "return 10")
    game:check("tick(); return ticks.count()", "11")
end)

case("a suspended coroutine goes on, and calls the new functions", function()
    game:add("script", [[
        local M = {}
        function M.line() return "a" end
        function M.play() local line = M.line; while true do coroutine.yield(line()) end end
        return M]])
    game:check("scene = coroutine.wrap(script.play); return scene()", "a")
    game:change("script", '"a"', '"b"')
    game:check("scene()", "b")
    game:change("script", "yield(line())", "yield(line(), 2)")
    game:expect("the function at script.lua:3 is still in use, and runs its old code")
end)

case("compiled loops call the new functions", function()
    game:add("hot", "return { f = function() return 1 end }")
    game:check("local f = hot.f; function sum() local n = 0; for _ = 1, 999 do n = n + f() end; return n end", "")
    game:check("sum(), sum()", "999 999")
    game:change("hot", "1", "2")
    game:check("sum()", "1998")
end)

case("wrappers and registrations are not doubled", function()
    game:check("Hooks, Events = {}, {}; function Trail() return 'base' end", "")
    local text = [[
        local inner = Trail
        function Trail() return inner() .. " %s" end
        table.insert(Hooks, function() return "%s" end)
        local function listener() end
        Events[listener] = true
        return { __unload = function() Unloaded = (Unloaded or 0) + 1; Events[listener] = nil end }]]
    game:add("moda", text:format("a", "a"))
    game:add("modb", text:format("b", "b"))
    game:reload("moda", text:format("A", "A"))
    game:reload("modb", text:format("B", "B"))
    game:reload("moda", text:format("Z", "Z"))
    game:check("Trail(), #Hooks, Hooks[1](), Hooks[2](), Unloaded", "base Z B 2 Z B 3")
    game:check("local n = 0; for _ in pairs(Events) do n = n + 1 end; return n", "2")
    game:reload("moda", "return {}")
    game:check("#Hooks, Hooks[1]()", "1 B")
end)

case("modules that require each other reload", function()
    game:save("ping.lua", "local M = {}; package.loaded[...] = M; M.other = require('pong'); M.n = 1; return M")
    game:expect("ping.lua takes effect")
    game:add("pong", "local M = {}; package.loaded[...] = M; M.other = require('ping'); M.n = 1; return M")
    game:change("pong", "n = 1", "n = 2")
    game:change("ping", "n = 1", "n = 3")
    game:check("pong.n, pong.other.n, pong.other.other == pong", "2 3 true")
end)

case("a module whose first load failed loads once it is fixed", function()
    game:save("late.lua", "error('not yet')")
    game:expect("late.lua takes effect")
    holds(game:ask("require('late')"), "late.lua:1: not yet")
    game:save("late.lua", "return { n = 1 }")
    game:expect("late.lua takes effect")
    game:check("require('late').n", "1")
end)

case("another module's table is never merged into", function()
    game:add("units", "return { get = function(i) return Units[i] end }")
    game:check("Units = { { name = 'a' }, { name = 'b' } }", "")
    game:add("focus", "return { unit = units.get(1) }")
    game:change("focus", "1", "2")
    game:check("Units[1].name, Units[2].name, focus.unit.name", "a b b")
end)

case("a module that has read a file reloads with it", function()
    game:save("words.txt", "one")
    game:expect("words.txt takes effect")
    game:add("words", "return { text = (love.filesystem.read('words.txt')) }")
    game:save("words.txt", "two")
    game:expect("reloaded words\n")
    game:check("words.text", "two")
end)

case("a module that the game has unloaded stays unloaded", function()
    game:add("level", "return { n = 1 }")
    game:check("package.loaded.level = nil", "")
    game:save("level.lua", "return { n = 2 }")
    game:expect("level.lua takes effect")
    game:check("package.loaded.level, level.n", "nil 1")
end)

case("a deleted module stays as it is", function()
    game:add("doomed", "return { n = 1 }")
    os.remove(game:path("doomed.lua"))
    game:expect("doomed has no file any more")
    game:check("require('doomed').n, love.filesystem.getInfo('doomed.lua')", "1 nil")
end)

case("C types are declared once, and a changed one restarts the game", function()
    game:add("vec", [[
        local ffi = require("ffi")
        ffi.cdef("struct vec { double x; };")
        return ffi.metatype("struct vec", { __index = { size = function(v) return v.x end } })]])
    local pid = game:ask("v = vec(2); return pid()")
    game:change("vec", "return v.x", "return v.x * 2")
    game:check("v:size(), vec(1):size(), pid()", "4 2 " .. pid)
    game:edit("vec.lua", "double x;", "double x, y;")
    game:expect("dev: restarting the game: vec.lua changed a C declaration")
    game:check("require('vec')(1, 5).y", "5")
end)

case("500 reloads keep the state, and leave nothing behind", function()
    local text = "local M, big = { count = 0 }, {}; for i = 1, 500 do big[i] = {} end; M.__index = M\n"
        .. "function M.step() M.count = M.count + 1; return %d, #big end; return M"
    game:add("many", text:format(0))
    game:check("object = setmetatable({}, many)", "")
    local kilobytes = "collectgarbage(); collectgarbage(); return collectgarbage('count')"
    local before
    for round = 1, 500 do
        game:reload("many", text:format(round))
        if round % 50 == 0 then
            game:check("object.step()", round .. " 500")
            before = before or tonumber(game:ask(kilobytes))
        end
    end
    game:check("many.count", "10")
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
