-- The game of game.c.in. games.lua gives it the module "settings".
local settings = require("settings")
local tecs = require("tecs")
local input = require("tecs2d").input

local Hero = tecs.newComponent({ name = "Hero", fields = { "jumps", "x" }, defaults = { 0, 0 } })
local Spark = tecs.newFFIComponent({ name = "Spark", fields = { { "heat", "float" } } })
local Ballast = tecs.newFFIComponent({ name = "Ballast", fields = { { "weight", "double" } } })
local RULES = tecs.newKey("rules")

local updates, bonus = 0, 1
local keptPath = love.filesystem.getSaveDirectory() .. "/kept.txt"
local beep = love.audio.newSource(love.sound.newSoundData(8000 * 100, 8000, 8, 1))

tecs.tiled.registerObject("Crate", function(world)
    return world:spawn(tecs.ecs.Transform2D(0, 0))
end)

local function changeLevel(world, path)
    if world:byKey("level") then
        world:despawn(world:byKey("level"))
    end
    world:set(tecs.tiled.spawn(world, tecs.tiled.load(path)), tecs.ecs.Key("level"))
end

local function start(_, world)
    world:spawn(Hero, tecs.ecs.Key("hero"))
    for _ = 1, settings.ballast do
        world:spawn(Ballast)
    end
    changeLevel(world, "assets/one.tmx")
end

local function move(_, world)
    local hero = world:get(world:byKey("hero"), Hero)
    if input.isKeyDown("right") then
        hero.x = hero.x + world.resources[RULES].stride
    end
    hero.jumps = hero.jumps + (input.isKeyPressed("space") and 1 or 0)
    if love.math.random() < 0.3 then
        world:spawn(Spark(math.random(100)), tecs.ecs.TTL(10.5 / settings.fps))
    end
end

local function save(world)
    world:saveSnapshot({ path = "slot.save" })
    local file = assert(io.open(keptPath, "w"))
    file:write("saved at ", world.resources[RULES].ticks)
    file:close()
end

local function update(_, world)
    local rules = world.resources[RULES]
    rules.ticks, updates = rules.ticks + 1, updates + bonus
    if input.isKeyPressed("t") then
        local pipeline = world.resources[tecs.gfx.PIPELINE]
        pipeline:setTimeScale(pipeline:getTimeScale() == 1 and 0.4 or 1)
    end
    if input.isKeyPressed("b") and beep:play() and beep:isPlaying() then
        print("beep")
        beep:stop()
    end
    if input.isKeyPressed("s") then
        save(world)
    end
    if input.isKeyPressed("l") and love.filesystem.getInfo("slot.save") then
        world:loadSnapshot({ path = "slot.save" })
    end
    if input.isKeyPressed("n") then
        changeLevel(world, math.random() < 0.5 and "assets/one.tmx" or "assets/two.tmx")
    end
    if input.isKeyPressed("x") then
        error() -- the bug
    end
end

return function(world)
    local sparks = world:query({ include = { Spark } })
    local function show()
        local hero, heat = world:get(world:byKey("hero"), Hero), 0
        for archetype, count, entities in sparks:iter() do
            for row = 1, count do
                heat = heat / 2 + archetype:get(Spark)[row].heat + entities[row] % 1000
            end
        end
        print(("shown %d: x=%g jumps=%d heat=%.17g entities=%d time=%.17g | updates=%d"):format(
            world.resources[RULES].ticks, hero.x, hero.jumps, heat, world:getStats().entities, world:getTiming().time,
            updates))
        math.random() -- a paused game must not use these up
    end
    world.resources[RULES] = { stride = 2, ticks = 0 }
    world:addSystem({ phase = tecs.phases.Startup, run = start })
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = move })
    world:addSystem({ phase = tecs.phases.Update, run = update })
    world:addSystem({ phase = tecs.phases.PostRender, run = show })
end
