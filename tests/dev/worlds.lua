-- Games that use Tecs: the plugin, the world, assets and the stamp file.
local driver = require("driver")
local suite = require("suite")
local case, equal, lacks = suite.case, suite.equal, suite.lacks

local function main(settings)
    return ("love.run = require('tecs2d').run({ game = require('game'), %s })"):format(settings or "")
end

local plugin = [[
local tecs = require("tecs")
local enemies = require("enemies")
SCORE = SCORE or tecs.newKey()
return function(world)
    Position = tecs.newComponent({ name = "Position", fields = { "x", "y" }, defaults = { 0, 0 } })
    local query = world:query({ include = { Position } })
    local speed, lives, bag = 1, 3, { coins = 0 }
    local flag = world:spawn(Position(7, 7))
    World, world.resources[SCORE] = world, { points = 0 }
    world:addPlugin(enemies)
    world:addSystem({ phase = tecs.phases.Startup, run = function()
        starts = (starts or 0) + 1
        hero = world:spawn(Position(1, 2))
    end })
    world:addSystem({ phase = tecs.phases.Update, run = function()
        if hurt then hurt, lives, bag.coins = false, lives - 1, 5 end
        local count = 0
        for _, length in query:iter() do count = count + length end
        frames, seen = (frames or 0) + 1, table.concat({ "v1", count, speed, lives, bag.coins }, " ")
        flagX = world:get(flag, Position).x
    end })
    -- more
end
]]

local enemies = [[
local tecs, tecs2d = require("tecs"), require("tecs2d")
return function(world)
    world:observe(0, tecs2d.KeyPressed, function() heard = (heard or "") .. "a" end)
    world:addSystem({ name = "chase", phase = tecs.phases.Update, run = function() chasing = 1 end })
end
]]

local function files(settings)
    return { ["main.lua"] = main(settings), ["game.lua"] = plugin, ["enemies.lua"] = enemies }
end

local function play(settings)
    return suite.play(files(settings))
end

case("editing the plugin keeps the world", function()
    local game = play()
    game:ask("hurt, World.resources[SCORE].points, World:getMut(hero, Position).x = true, 40, 99")
    game:await("seen", "v1 2 1 2 5")
    game:change("game", '"v1"', '"v2"')
    game:await("seen", "v2 2 1 2 5")
    game:change("game", "1, 3, {", "8, 9, {")
    game:await("seen", "v2 2 8 2 5")
    equal(game:ask("starts, World.resources[SCORE].points, World:get(hero, Position).x, flagX"), "1 40 99 7")

    game:change("game", '{ "x", "y" }, defaults = { 0, 0 }', '{ "z", "x", "y" }, defaults = { 4, 0, 0 }')
    equal(game:ask("local at = World:get(hero, Position); return at.x, at.y, at.z"), "99 2 4")

    local added = "world:addSystem({ phase = tecs.phases.Update, run = function() extra = true end })"
    game:change("game", "-- more", added)
    game:await("extra", "true")
    game:change("game", added, "")
    game:ask("extra = nil")
    equal(game:ask("extra"), "nil")
    lacks(game.log, "restarting")
end)

case("an edit tunes the emitter that the plugin has spawned", function()
    local game = suite.play({ ["main.lua"] = main(), ["game.lua"] = [[
        local particles = require("tecs").particles
        return function(world)
            World, Emitter = world, particles.Emitter
            fire = world:spawn(particles.Emitter({ rate = 10, drag = 1 }))
        end
    ]] })
    game:ask("World:getMut(fire, Emitter).drag = 7")
    game:change("game", "rate = 10, drag = 1", "rate = 20, drag = 2")
    equal(game:ask("local emitter = World:get(fire, Emitter); return emitter.rate, emitter.drag"), "20 7")
    lacks(game.log, "F9 restarts afresh")
end)

case("a module's components migrate, and its functions change as systems", function()
    local game = suite.play({ ["main.lua"] = main(), ["game.lua"] = [[
        local tecs, parts = require("tecs"), require("parts")
        return function(world)
            plugs, World, Parts = (plugs or 0) + 1, world, parts
            pet = world:spawn(parts.Pet(3))
            world:addSystem({ phase = tecs.phases.Update, run = parts.show })
        end]], ["parts.lua"] = [[
        local M = { Pet = require("tecs").newComponent({ name = "Pet", fields = { "age" }, defaults = { 0 } }) }
        function M.show(_, world) seen = world:get(pet, M.Pet).age end
        return M]] })
    game:await("seen", "3")
    game:change("parts", '{ "age" }, defaults = { 0 }', '{ "legs", "age" }, defaults = { 4, 0 }')
    game:change("parts", ".age end", ".age * world:get(pet, M.Pet).legs end")
    game:await("seen, Parts.Pet(2, 9).age, plugs", "12 9 1")
end)

case("a plugin within the plugin is edited, and its observers are not doubled", function()
    local game = play()
    game:change("enemies", "chasing = 1", "chasing = 2")
    game:await("chasing", "2")
    game:change("enemies", '"a"', '"b"')
    game:ask("love.event.push('keypressed', 'a', 'a', false)")
    game:await("heard", "b")
    equal(game:ask("seen"), "v1 2 1 3 0")
end)

case("an error in a system, an observer or the plugin pauses until a fix", function()
    local game = play()
    game:change("enemies", "chasing = 1", "error('system')")
    game:expect("paused:\nenemies.lua:4: system")
    equal(game:ask("corner"), "red")
    game:change("enemies", "error('system')", "chasing = 2")
    game:await("chasing", "2")

    game:change("enemies", "heard = (", "error('observer') heard = (")
    game:ask("love.event.push('keypressed', 'a', 'a', false)")
    game:expect("paused:\nenemies.lua:3: observer")
    game:change("enemies", "error('observer')", "")
    game:expect("resumed")

    game:edit("game.lua", "    world:addPlugin", "error('plugin')    world:addPlugin")
    game:expect("paused:\ngame.lua:10: plugin")
    equal(game:ask("corner"), "red")
    game:ask("seen = nil")
    game:change("game", "error('plugin')", "")
    game:await("seen", "v1 2 1 3 0")
    lacks(game.log, "restarting")
end)

case("a plugin that fails halfway leaves nothing behind", function()
    local game = suite.play({ ["main.lua"] = main(), ["game.lua"] = [[
        local tecs = require("tecs")
        Space = Space or love.physics.newWorld(0, 0)
        local Shop = { __index = {} }
        return function(world)
            local frames = 0
            World = world
            world.resources.speed = 1
            world:spawn(tecs.ecs.Transform2D(1, 2))
            world:addSystem({ phase = tecs.phases.Update, run = function() frames = frames + 1; seen = frames end })
            -- more
        end]] })
    local state = "World:getStats().entities, Space:getBodyCount(), World.resources.speed, World.resources.shop"
    local before, frames = game:ask(state), tonumber(game:ask("seen"))
    local more = [[
        world.resources.speed, world.resources.shop = 2, setmetatable({}, Shop)
        world:spawn(tecs.ecs.Transform2D(3, 4), tecs.gfx.Rectangle(5, 5))
        love.physics.newBody(Space, 0, 0)
        world:addSystem({ name = "more", phase = tecs.phases.Update, run = function() error("left over") end })
        error("halfway")]]
    game:edit("game.lua", "-- more", more)
    game:expect("halfway")
    game:change("game", more, "")
    game:expect("resumed")
    game:await("seen > " .. frames + 2, "true")
    equal(game:ask(state), before)
    lacks(game.log, "left over")
end)

case("physics bodies go on", function()
    local game = suite.play({ ["main.lua"] = main(), ["game.lua"] = [[
        local tecs = require("tecs")
        return function(world)
            local space = love.physics.newWorld(0, 0)
            local ball = love.physics.newBody(space, 0, 0, "dynamic")
            ball:setLinearVelocity(10, 0)
            world:addSystem({ phase = tecs.phases.FixedUpdate, run = function(dt)
                space:update(dt)
                Ball, seen = ball, "v1 " .. space:getBodyCount()
            end })
        end]] })
    game:await("seen", "v1 1")
    game:ask("first = Ball; Ball:setPosition(1000, 50)")
    game:change("game", "v1", "v2")
    game:await("seen, Ball == first, Ball:getX() > 1000", "v2 1 true true")
end)

case("systems that Startup adds are edited by a restart that keeps the world", function()
    local game = suite.play({ ["main.lua"] = main(), ["game.lua"] = [[
        local tecs = require("tecs")
        return function(world)
            World = world
            world:addSystem({ phase = tecs.phases.Startup, run = function()
                hero = world:spawn(tecs.ecs.Transform2D(1, 2))
                world:addSystem({ phase = tecs.phases.Update, run = function() seen = "v1" end })
            end })
        end]] })
    game:ask("World:getMut(hero, require('tecs').ecs.Transform2D).x = 99")
    game:edit("game.lua", "v1", "v2")
    game:expect("dev: restarting the game: ")
    game:await("seen, World:get(hero, require('tecs').ecs.Transform2D).x", "v2 99")
end)

case("main restarts with the world only where hotReload is on", function()
    for settings, x in pairs({ ["fps = 60"] = "1", ["hotReload = { enabled = true }"] = "99" }) do
        local game = play(settings)
        game:ask("World:getMut(hero, Position).x = 99")
        game:edit("main.lua", "love.run", "edited = true; love.run")
        game:expect("dev: restarting the game: main.lua changed")
        equal(game:ask("edited, World:get(hero, Position).x"), "true " .. x)
    end
end)

local function picture(blueGreenRed) -- a BMP file of one pixel
    return "BM\58\0\0\0\0\0\0\0\54\0\0\0\40\0\0\0\1\0\0\0\1\0\0\0\1\0\24\0" .. ("\0"):rep(24) .. blueGreenRed .. "\0"
end

local function map(gid)
    return ([[<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" source="a.tsx"/><tileset firstgid="2" source="b.tsx"/>
        <layer name="ground" width="1" height="1"><data encoding="csv">%d</data></layer></map>]]):format(gid)
end

local function tileset(image)
    return ([[<tileset name="t" tilewidth="1" tileheight="1" tilecount="1" columns="1">
        <image source="%s" width="1" height="1"/></tileset>]]):format(image)
end

case("images, tilesets and maps change in the running game, and broken ones do not", function()
    local game = suite.play({
        ["main.lua"] = main("render = { virtualHeight = 1, worldBounds = { 0, 0, 1, 1 } }"),
        ["conf.lua"] = suite.conf:gsub("160", "120") .. "",
        ["game.lua"] = [[
            local tecs = require("tecs")
            return function(world) tecs.tiled.spawn(world, tecs.tiled.load("art/level.tmx")) end]],
        ["art/level.tmx"] = map(1),
        ["art/a.tsx"] = tileset("a.bmp"),
        ["art/b.tsx"] = tileset("b.bmp"),
        ["art/a.bmp"] = picture("\255\0\0"),
        ["art/b.bmp"] = picture("\255\255\255"),
    })
    game:await("corner", "0.0 0.0 1.0")
    for _, step in ipairs({ { "a.bmp", picture("\0\255\0"), "0.0 1.0 0.0" }, { "level.tmx", map(2), "1.0 1.0 1.0" },
        { "b.tsx", tileset("a.bmp"), "0.0 1.0 0.0" } }) do
        local path = "art/" .. step[1]
        local before = game:ask("bottom")
        game:save(path, step[2]:sub(1, 20))
        game:expect("not reloaded:\n" .. path)
        equal(game:ask("bottom"), before)
        game:save(path, step[2])
        game:expect("reloaded " .. path)
        game:await("corner", step[3])
    end
end)

case("a material changes in the running game, and a broken one does not", function()
    local function material(colour)
        return "void material(inout Surface surface)\n{ surface.color.rgb = vec3(" .. colour .. "); }"
    end
    local game = suite.play({
        ["main.lua"] = main(),
        ["game.lua"] = [[
            local tecs = require("tecs")
            return function(world)
                world:spawn(tecs.gfx.Rectangle(900, 900), tecs.gfx.Material(tecs.gfx.materials.load("glow.glsl")))
            end]],
        ["glow.glsl"] = material("0.0, 0.0, 1.0"),
    })
    game:await("bottom", "0.0 0.0 1.0")
    game:save("glow.glsl", material("oops"))
    game:expect("not reloaded:\nglow.glsl:2")
    equal(game:ask("bottom"), "0.0 0.0 1.0")
    game:save("glow.glsl", material("0.0, 1.0, 0.0"))
    game:await("bottom", "0.0 1.0 0.0")
end)

case("the stamp file restarts a game that runs without tecs dev, and keeps its world", function()
    local game = suite.game({ ["main.lua"] = "print('up'); " .. main("hotReload = { enabled = true }"),
        ["game.lua"] = plugin, ["enemies.lua"] = enemies })
    game:start("run --headless")
    game:ask("World:getMut(hero, Position).x = 99")
    game:edit("game.lua", '"v1"', '"v2"')
    equal(select(2, game:shell("tecs build && touch build/.tecs-reload-stamp")), 0)
    game:expect("up\n")
    game:await("seen, World:get(hero, Position).x", "v2 2 1 3 0 99")
    equal(game:ask("love.filesystem.getIdentity()"), "Zoë's game")
    game:ask("require('tecs2d').quit()")
    equal(game:finish(), 0)

    game:write("build/.tecs-hot-reload.snapshot", "not a snapshot")
    game:start("run --headless"):expect(".tecs-hot-reload.snapshot")
    game:await("seen, World:get(hero, Position).x", "v2 2 1 3 0 1")
    equal(driver.read(game:path("build/.tecs-hot-reload.snapshot")), nil)
end)

case("a game that has used up LuaJIT's C types restarts with its world", function()
    local game = play()
    game:ask("World:getMut(hero, Position).x = 99; repeat until tonumber(require('ffi').typeof('struct {}')) > 65000")
    game:edit("game.lua", '"v1"', '"v2"')
    game:expect("dev: restarting the game: LuaJIT has no room")
    game:await("seen, World:get(hero, Position).x", "v2 2 1 3 0 99")
end)

case("500 replugs keep the world, and leave nothing behind", function()
    -- A run that is recorded has no timeline, whose own tables come and go with the clock.
    local game = suite.game(files("fps = 1000")):dev(nil, "TECS_RECORD=../run.rec")
    game:ask("hurt = true")
    local kilobytes = "collectgarbage(); collectgarbage(); return collectgarbage('count')"
    local before
    for round = 1, 500 do
        game:reload("game", (plugin:gsub("v1", round):gsub("Position = ", "Position = Position or ")))
        before = round == 100 and tonumber(game:ask(kilobytes)) or before
    end
    game:await("seen", "500 2 1 2 5")
    local grown = tonumber(game:ask(kilobytes)) - before
    assert(grown < 256, grown .. " KB more")
end)

suite.finish()
