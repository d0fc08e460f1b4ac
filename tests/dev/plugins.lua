-- What a Lua plugin loads and sets, the render settings, and the edits that cannot show.
local suite = require("suite")
local case, holds, lacks = suite.case, suite.holds, suite.lacks

local main = "love.run = require('tecs2d').run({ game = require('game') })"

local function shader(colour)
    return "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(" .. colour .. ", 1.0); }"
end

case("a plugin's shader, data file, objects and bodies take their edits", function()
    local game = suite.play({ ["main.lua"] = main, ["paint.glsl"] = shader("0.0, 0.0, 1.0"), ["speed.txt"] = "3",
        ["game.lua"] = [[
        local tecs, lg = require("tecs"), love.graphics
        return function(world)
            local shader, speed = lg.newShader("paint.glsl"), tonumber((love.filesystem.read("speed.txt")))
            local space = love.physics.newWorld(0, 0)
            love.physics.newBody(space, 0, 0)
            World, world.resources.canvas = world, lg.newCanvas(8, 8)
            world:addSystem({ phase = tecs.phases.PostRender, run = function()
                lg.setShader(shader)
                lg.rectangle("fill", 0, 0, 999, 999)
                lg.setShader()
                seen = speed .. " " .. space:getBodyCount() .. " " .. world.resources.canvas:getWidth()
            end })
        end]] })
    game:await("bottom", "0.0 0.0 1.0")
    game:save("paint.glsl", shader("oops"))
    game:expect("not reloaded:\npaint.glsl:1: ")
    for _, colour in ipairs({ "0.0, 1.0, 0.0", "1.0, 1.0, 0.0" }) do
        game:save("paint.glsl", shader(colour))
        game:expect("reloaded paint.glsl")
        game:await("bottom", (colour:gsub(",", "")))
        game:comment("game")
    end
    game:save("speed.txt", "4")
    game:await("seen", "4 1 8")
    game:change("game", "World, ", "love.physics.newBody(space, 9, 9); World, ")
    game:change("game", "(8, 8)", "(16, 8)")
    game:await("seen", "4 2 16")
    lacks(game.log, "restarting")
end)

case("a plugin runs again when a module of data that it has read is edited", function()
    local game = suite.play({ ["main.lua"] = main, ["waves.lua"] = "return { { size = 1 }, { size = 2 } }",
        ["game.lua"] = [[
        local tecs, waves = require("tecs"), require("waves")
        return function(world)
            local total = 0
            for _, wave in ipairs(waves) do total = total + wave.size end
            world:addSystem({ phase = tecs.phases.Update, run = function() seen = total end })
        end]] })
    game:change("waves", "2", "20")
    game:await("seen", "21")
end)

local idle = "return function(world) World, Pipeline = world, world.resources[require('tecs').gfx.PIPELINE] end"

case("render settings in main.lua apply to the running world", function()
    local game = suite.play({ ["game.lua"] = idle, ["main.lua"] = [[

        local HEIGHT = 90
        love.run = require("tecs2d").run({
            game = require("game"),
            render = { virtualHeight = HEIGHT, zoom = 2, ambientLight = { 1, 0, 0 },
                layers = { [2] = { name = "a" } } },
        })]] })
    local pid = game:ask("Pipeline:setAmbientLight(0, 1, 0); hero = World:spawn(); return pid()")
    local function edit(old, new)
        game:edit("main.lua", old, new)
        game:expect("reloaded the render settings of main.lua")
    end
    edit("= 90", "= 60")
    edit("zoom = 2, ambientLight = { 1, 0, 0 }", "background = { 0, 0, 1 }, ambientLight = { 1, 0, 1 }")
    edit('name = "a"', 'name = "b", unlit = true')
    game:check("Pipeline:getVirtualHeight(), Pipeline:getCamera():getZoom(), Pipeline:isLayerUnlit('b')", "60 1 true")
    game:check("Pipeline:getAmbientLight()", "0 1 0")
    game:check("bottom", "0.0 0.0 1.0")

    game:edit("main.lua", "virtualHeight", "virtualHight")
    game:expect("not reloaded:\nmain.lua: render")
    edit("virtualHight = HEIGHT", "virtualHeight = 2 * HEIGHT")
    game:check("Pipeline:getVirtualHeight(), World:isAlive(hero), pid()", "120 true " .. pid)

    local hero = game:ask("hero")
    game:edit("main.lua", "render = { virtualHeight = 2", "fps = 30, render = { virtualHeight = 3")
    game:expect("dev: restarting the game: main.lua changed")
    game:check(("Pipeline:getVirtualHeight(), World:isAlive(%s)"):format(hero), "180 true")
end)

case("render settings in a module apply too", function()
    local game = suite.play({ ["game.lua"] = idle, ["look.lua"] = "return { virtualHeight = 90 }",
        ["main.lua"] = main:gsub("}", ", render = require('look') }") .. "" })
    game:change("look", "90", "45")
    game:check("Pipeline:getVirtualHeight()", "45")
end)

local LEVEL = [[<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
    <objectgroup id="1" name="things"><object id="1" type="Coin" x="0" y="0"/></objectgroup></map>]]

case("an edit to a Startup system or to a factory that has run is named, and no other", function()
    local game = suite.play({ ["main.lua"] = main, ["level.tmx"] = LEVEL, ["game.lua"] = [[
        local tecs = require("tecs")
        local START, WORTH, SPEED = { x = 1 }, 10, 100
        local function place(world) world:spawn(tecs.ecs.Transform2D(START.x, 2)) end
        tecs.tiled.registerObject("Coin", function(world) return world:spawn(tecs.ecs.Transform2D(WORTH, 0)) end)
        tecs.tiled.registerObject("Gem", function(world) return world:spawn(tecs.ecs.Name("gem")) end)
        return function(world)
            world:addSystem({ phase = tecs.phases.Startup, run = function()
                place(world)
                tecs.tiled.spawn(world, tecs.tiled.load("level.tmx"))
            end })
            world:addSystem({ phase = tecs.phases.Update, run = function() seen = SPEED end })
        end]] })
    local function said(old, new)
        game:change("game", old, new)
        game:ask("1")
        return game.passed
    end
    for old, new in pairs({ ["100"] = "200", ['"gem"'] = '"ruby"', ["local START"] = "local more\nlocal START" }) do
        lacks(said(old, new), "[tecs dev]")
    end
    holds(said("x = 1", "x = 5"), "a Startup system (game.lua:8) runs only at startup")
    holds(said("x, 2", "x, 3"), "a Startup system (game.lua:8) runs only at startup")
    holds(said(" 10,", " 11,"), "the factory for Coin (game.lua:5) has already made its entities")
    lacks(game.passed, "Startup")
end)

case("a factory that uses its module's table is named only if it was edited", function()
    local game = suite.play({ ["main.lua"] = main, ["level.tmx"] = LEVEL, ["things.lua"] = [[
        local tecs = require("tecs")
        local M = { Shiny = tecs.newTagComponent({ name = "Shiny" }), KEY = tecs.newKey("key", { persistent = true }) }
        tecs.tiled.registerObject("Coin", function(world) return world:spawn(M.Shiny) end)
        tecs.tiled.registerObject("Gem", function(world) return world:spawn(tecs.ecs.Name("gem")) end)
        return M]], ["game.lua"] = [[
        local tecs, things = require("tecs"), require("things")
        return function(world) tecs.tiled.spawn(world, tecs.tiled.load("level.tmx")) end]] })
    game:change("things", '"gem"', '"ruby"')
    game:ask("1")
    lacks(game.passed, "Coin")
end)

case("a fault's stack trace has only the game's own frames", function()
    local game = suite.play({ ["main.lua"] = main, ["game.lua"] = [[
        return function(world)
            world:addSystem({ phase = require("tecs").phases.Update, run = function() world:spawn() end })
        end]] })
    game:change("game", "spawn()", "spawn(5)")
    game:expect("stack traceback:\n\tgame.lua:2:")
    game:change("game", "spawn(5)", "spawn()")
    game:ask("1")
    lacks(game.log, "\ttecs")
end)

case("what the entities of a table component cannot take or keep is named", function()
    local game = suite.play({ ["main.lua"] = main, ["game.lua"] = [[
        local Foe = require("tecs").newComponent({ name = "Foe", fields = { "hp", "mood", "age" },
            defaults = { hp = 1, mood = 2, age = 3 } })
        return function(world) world:spawn(Foe) end]] })
    for _, step in ipairs({ { "hp = 1", "hp = 5", "Foe.hp" }, { "mood = 2", "mood = 'sad'", "Foe.mood" } }) do
        game:change("game", step[1], step[2])
        game:expect(step[3])
    end
end)

suite.finish()
