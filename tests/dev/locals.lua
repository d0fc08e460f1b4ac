-- The rule for state in a module's top-level locals, and in what else its top level depends on.
local suite = require("suite")
local case, holds, lacks = suite.case, suite.holds, suite.lacks

local game = suite.play({})

local purse = [[
    local M, items, money, price, stack = {}, {}, 0, 5, nil
    function M.play() money, items[1], stack = 77, "sword", { "title" } end
    function M.state() return money, price, #items, stack and stack[1] end
    return M]]

case("locals that the game has changed are kept, and the others take the edit", function()
    game:add("purse", purse)
    game:check("purse.play()", "")
    game:comment("purse")
    game:check("purse.state()", "77 5 1 title")
    lacks(game.passed, "has changed")
    game:change("purse", "0, 5", "10, 6")
    game:expect("[tecs dev] the game has changed money, so the edit does not show there")
    game:check("purse.state()", "77 6 1 title")
end)

case("tecs.ini can ask for fresh locals", function()
    local fresh = suite.play({ ["tecs.ini"] = "[lua]\nlocals = fresh ; as in other tools\n" })
    fresh:add("purse", purse)
    fresh:check("purse.play()", "")
    fresh:comment("purse")
    fresh:check("purse.state()", "0 5 0 nil")

    fresh:save("tecs.ini", "[lua]\nlocals = new\n")
    fresh:expect('tecs.ini:2: [lua] locals is kept or fresh, not "new"')
    fresh:save("tecs.ini", "[lua]\nlocals = kept\n")
    fresh:expect("dev: restarting the game")
    fresh:check("purse = require('purse'); purse.play()", "")
    fresh:comment("purse")
    fresh:check("purse.state()", "77 5 1 title")
end)

case("locals of one name are told apart", function()
    game:add("twice", [[
        local M = {}
        do local n = 0; function M.a() n = n + 1; return n end end
        do local n = 0; function M.b() n = n + 10; return n end end
        for _, name in ipairs({ "c", "d" }) do local n = 0; M[name] = function(by) n = n + by; return n end end
        return M]])
    game:check("twice.a(), twice.b(), twice.c(100), twice.d(1000)", "1 10 100 1000")
    game:comment("twice")
    game:check("twice.a(), twice.b(), twice.c(0), twice.d(0)", "2 20 100 1000")
end)

case("an object that another module has made of closures keeps its state", function()
    game:add("counter",
        "return function(step) local n = 0; return { next = function() n = n + step; return n end } end")
    game:add("ids", "local ids = counter(1); return { new = function() return ids.next() end }")
    game:check("ids.new(), ids.new()", "1 2")
    game:change("ids", "(1)", "(5)")
    game:check("ids.new()", "7")
end)

case("a function that the game has captured shares the state of the new code", function()
    game:add("tally", [[
        local n = 0
        local function bump() n = n + 1 end
        return function() bump(); return n end]])
    game:check("tally()", "1")
    game:comment("tally")
    game:check("tally(), require('tally')()", "2 3")
    game:change("tally", "return n", "return -n")
    game:expect("the function at tally.lua:3 is still in use, and runs its old code")
end)

case("a top level that sets another module's state does so by the rule", function()
    game:add("score", [[
        local points, limit = 0, 1
        return { set = function(n) points = n end, setLimit = function(n) limit = n end,
                 get = function() return points, limit end }]])
    game:add("round", "score.set(0); score.setLimit(1); return {}")
    game:check("score.set(77)", "")
    game:comment("round")
    game:check("score.get()", "77 1")
    for _, limits in ipairs({ { 1, 2 }, { 2, 3 }, { 3, 1 } }) do
        game:change("round", "setLimit(" .. limits[1], "setLimit(" .. limits[2])
        game:check("score.get()", "77 " .. limits[2])
    end
end)

case("a constant that other modules have copied reaches them", function()
    game:add("tuning", "return { hero = { speed = 1 }, gravity = 1 }")
    game:add("hero", "local speed, x = require('tuning').hero.speed, 0\n"
        .. "return { dash = speed * 2, walk = function() x = x + speed; return x end }")
    game:add("camera", "local lead = hero.dash + 1; return { lead = function() return lead end }")
    game:check("hero.walk()", "1")
    game:change("tuning", "speed = 1", "speed = 10")
    game:check("hero.walk(), camera.lead()", "11 21")
    game:change("tuning", "gravity = 1", "gravity = 2")
    lacks(game.passed, "reloaded")
end)

case("an entry of a cache is not merged into when the edit asks for another", function()
    game:add("cache", [[
        local made = {}
        return function(name) made[name] = made[name] or { name = name }; return made[name] end]])
    game:add("skin", "local skin = cache('red'); return { name = function() return skin.name end }")
    game:change("skin", "red", "blue")
    game:check("skin.name(), cache('red').name", "blue red")
end)

case("chance and the clock make no edit, and the game's own stay as they are", function()
    game:add("stars", [[
        math.randomseed(os.time())
        local all = { math.random(), love.math.random(), os.clock(), love.timer.getTime() }
        return { get = function() return table.concat(all, " ") end }]])
    local before = game:ask("stars.get()")
    local seed = "math.randomseed(1); love.math.setRandomSeed(1); "
    local expected = game:ask(seed .. "return math.random(), love.math.random()")
    game:ask(seed)
    game:comment("stars")
    game:check("math.random(), love.math.random()", expected)
    game:check("stars.get()", before)
end)

case("LÖVE's own settings follow the rule", function()
    game:add("look", [[
        love.graphics.setLineWidth(2)
        love.keyboard.setKeyRepeat(true)
        return { canvas = love.graphics.newCanvas(1, 1) }]])
    game:check("love.keyboard.setKeyRepeat(false); love.graphics.setDefaultFilter('nearest')", "")
    game:change("look", "(2)", "(3)")
    game:check("love.graphics.getLineWidth(), love.keyboard.hasKeyRepeat(), (love.graphics.getDefaultFilter())",
        "3 false nearest")
    game:check("(look.canvas:getFilter())", "linear")
end)

case("a C array keeps its contents, and another size restarts the game", function()
    game:add("grid", "local cells = require('ffi').new('int[?]', 4); return { get = function() return cells end }")
    game:check("grid.get()[3] = 9", "")
    game:comment("grid")
    game:check("grid.get()[3]", "9")
    game:edit("grid.lua", "4", "400")
    game:expect("dev: restarting the game: grid.lua changed a C declaration")
end)

case("an edit to what only love.load calls is named", function()
    local level = [[
        local M = {}
        function M.load() M.lives = 3 end
        function M.update() return 1 end
        return M]]
    local plain = suite.play({ ["level.lua"] = level, ["main.lua"] = [[
        local level = require("level")
        function love.load() level.load(); level.update() end
        function love.update() level.update() end]] })
    plain:comment("level")
    plain:change("level", "return 1", "return 2")
    plain:ask("1")
    lacks(plain.log, "does not show")
    plain:change("level", "= 3", "= 4")
    plain:ask("1")
    holds(plain.passed, "[tecs dev] load (level.lua:3) runs only at startup")
end)

suite.finish()
