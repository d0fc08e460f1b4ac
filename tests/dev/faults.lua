-- Errors while playing: the red bar, LÖVE's own error screen, and the ways back from both.
local driver = require("driver")
local suite = require("suite")
local case, equal, holds, lacks = suite.case, suite.equal, suite.holds, suite.lacks

local main = [[
local play = require("play")
function love.update() frames = (frames or 0) + 1; return play.update() end
function love.draw() play.draw() end
function love.keypressed() play.key() end
function love.keyreleased(key) released = key end
]]

local function play(update, draw, key)
    return ("return { update = function()\n%s\nend, draw = function()\n%s\nend, key = function()\n%s\nend }")
        :format(update or "", draw or "", key or "")
end

local function awaitFrames(game)
    local frames = tonumber(game:ask("frames"))
    driver.await(function() return tonumber(game:ask("frames")) > frames end, "the game to go on")
end

case("an error in update pauses under a red bar, and a fix resumes", function()
    local game = suite.play({ ["main.lua"] = main, ["play.lua"] = play() })
    local pid = game:ask("pid()")
    game:reload("play", play("local t = nil; t.x = 1"))
    game:expect("paused:\nplay.lua:2: attempt to index local 't'")
    game:expect("stack traceback:\n\tplay.lua:2:")
    local frames = game:ask("love.event.push('keyreleased', 'a'); love.event.push('keypressed', 'b'); return frames")
    lacks(game.passed, "tecsdev")
    equal(game:ask("corner"), "red")
    equal(game:ask("frames, released"), frames .. " nil")
    game:reload("play", play("error({})"))
    game:expect("paused:\ntable: ")
    game:reload("play", play("error('\\255\\254 not UTF-8')"))
    game:expect("not UTF-8")
    equal(game:ask("corner"), "red")
    game:reload("play", play())
    game:expect("resumed")
    awaitFrames(game)
    equal(game:ask("corner"), "0.0 0.0 0.0")
    equal(game:ask("pid(), released"), pid .. " a")
end)

case("so does an error halfway through drawing, or a stack overflow", function()
    local game = suite.play({ ["main.lua"] = main, ["play.lua"] = play() })
    game:reload("play", play("", "local g = love.graphics; g.push('all'); g.setCanvas(g.newCanvas(4, 4)); error('x')"))
    game:expect("paused:\nplay.lua:4: x")
    equal(game:ask("corner"), "red")
    game:reload("play", play("local function f() return f() + 1 end; f()"))
    game:match("paused:\n[^\n]*stack overflow")
    game:reload("play", play("love.graphics.newImage('none.png')"))
    game:expect("paused:\nplay.lua:2: Could not open file none.png")
    game:reload("play", play("require('none')"))
    game:expect("paused:\nplay.lua:2: module 'none' not found")
    game:reload("play", play())
    awaitFrames(game)
    equal(game:ask("love.graphics.getStackDepth(), love.graphics.getCanvas()"), "0 nil")
end)

case("F9 restarts a paused game", function()
    local game = suite.play({ ["main.lua"] = main, ["play.lua"] = play("error('x')") })
    game:ask("love.keyboard.isDown = function(key) return key == 'f9' end")
    game:expect("dev: restarting the game: F9 was pressed")
end)

case("a tap of F8 or F9 restarts a game that is running, with its arguments", function()
    local game = suite.game({ ["main.lua"] = "function love.load(words) given = table.concat(words, '|') end" })
    game:dev("--headless . -- --level 'the cave'")
    for _, key in ipairs({ "f8", "f9" }) do
        equal(game:ask("given"), "--level|the cave")
        game:ask(("love.event.push('keypressed', %q, %q, false)"):format(key, key))
        game:expect("dev: restarting the game: " .. key:upper() .. " was pressed")
    end
    equal(game:ask("given"), "--level|the cave")
end)

case("F8 keeps the world and F9 does not, also while the game is paused", function()
    local game = suite.play({ ["main.lua"] = [[
        love.run = require("tecs2d").run({ game = function(made) world = made end })
        function love.update() assert(not broken) end
        function count() return world:getStats().entities end]] })
    local function restart(key, code)
        game:ask(code)
        game:ask(("love.event.push('keypressed', %q, %q, false)"):format(key, key))
        game:expect("dev: started")
        return tonumber(game:ask("count()"))
    end
    local fresh, spawn = tonumber(game:ask("count()")), "world:spawn(require('tecs').ecs.Name('kept'))"
    equal(restart("f8", spawn), fresh + 1)
    equal(restart("f8", "broken = true; " .. spawn), fresh + 2)
    equal(restart("f9", "broken = true"), fresh)
    equal(restart("f8", spawn), fresh + 1)
    equal(restart("f9", "1"), fresh)
end)

case("closing a paused game ends the command", function()
    local game = suite.play({ ["main.lua"] = main, ["play.lua"] = play("error('x')") })
    game:ask("love.event.quit()")
    equal(game:finish(), 0)
end)

case("another callback gets LÖVE's error screen, and the next good save restarts", function()
    local game = suite.play({ ["main.lua"] = main, ["play.lua"] = play("", "", "error('key')") })
    game:ask("love.event.push('keypressed', 'a')")
    game:expect("Error: play.lua:6: key")
    equal(game:ask("corner"), "0.3 0.6 0.9")
    game:save("play.lua", "return {")
    game:expect("rebuild: failed")
    game:save("play.lua", play())
    game:expect("dev: restarting the game: it had stopped with an error")
    awaitFrames(game)
end)

case("so does an error at the start", function()
    local game = suite.game({ ["main.lua"] = "require('play')", ["play.lua"] = "\nerror('top')" }):dev()
    game:expect("Error: play.lua:2: top")
    game:save("play.lua", "function love.load() error('load') end")
    game:expect("Error: play.lua:1: load")
    game:save("conf.lua", "\n\nerror('conf')")
    game:expect("conf.lua:3: conf")
    game:save("play.lua", "function love.errorhandler() print('own'); return function() love.event.pump() end end\n"
        .. "error('top')")
    game:save("conf.lua", suite.conf)
    game:expect("own\n")
    game:save("play.lua", "fixed = true")
    equal(game:ask("fixed"), "true")
end)

case("closing the error screen ends the command", function()
    local game = suite.game({ ["main.lua"] = "error('top')" }):dev()
    game:ask("love.event.quit()")
    equal(game:finish(), 1)
end)

case("a game's own love.run reloads and pauses", function()
    local game = suite.play({ ["play.lua"] = play(), ["main.lua"] = main .. [[
        function love.run()
            return function() love.event.pump(); love.update(0); love.graphics.present(); love.timer.sleep(0.001) end
        end]] })
    game:reload("play", play("error('x')"))
    game:expect("paused:\nplay.lua:2: x")
    game:reload("play", play())
    awaitFrames(game)
end)

case("so does a love.run that never returns", function()
    local game = suite.play({ ["play.lua"] = play(), ["main.lua"] = main .. [[
        function love.run()
            while true do love.event.pump(); love.update(0); love.graphics.present(); love.timer.sleep(0.001) end
        end]] })
    local pid = game:ask("pid()")
    game:reload("play", play("edited = true"))
    equal(game:ask("edited, pid()"), "true " .. pid)
    game:reload("play", play("error('x')"))
    game:expect("Error: play.lua:2: x")
    game:save("play.lua", play())
    game:expect("restarting")
    awaitFrames(game)
end)

case("a game without a window reloads", function()
    local game = suite.project({
        ["conf.lua"] = "function love.conf(t) t.window, t.modules.graphics, t.modules.audio = false, false, false end",
        ["main.lua"] = "local play = require('play'); print('up'); function love.update() play.update() end",
        ["play.lua"] = play(),
    }):dev()
    game:expect("up\n")
    game:reload("play", play("error('x')"))
    game:expect("paused:\nplay.lua:2: x")
    game:reload("play", play("love.event.quit(7)"))
    equal(game:finish(), 7)
end)

case("the game may take the standard library's names, and forbid new globals", function()
    local game = suite.play({ ["play.lua"] = play(), ["main.lua"] = [[
        debug, next, ipairs, table.remove, frames = true, 1, nil, nil, 0
        setmetatable(_G, { __index = function(_, name) error(name) end, __newindex = error })]] .. "\n" .. main })
    game:reload("play", play("error('x')"))
    game:expect("paused:\nplay.lua:2: x")
    game:reload("play", play())
    awaitFrames(game)
end)

case("the game may restart itself", function()
    local game = suite.play({ ["main.lua"] = main .. "print('up')", ["play.lua"] = play() })
    game:ask("love.event.quit('restart')")
    game:expect("up\n")
    game:reload("play", play("edited = true"))
    awaitFrames(game)
    holds(game:ask("edited"), "true")
end)

suite.finish()
