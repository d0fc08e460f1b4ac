-- A walk through a Tiled map, by day and by night: the twin of ../demo/src/main.c.
-- The arrows, WASD or a gamepad walk, and N turns the light.
local tecs = require("tecs")
local tecs2d = require("tecs2d")

local collision, gfx, input, phases, tiled = tecs.collision, tecs.gfx, tecs2d.input, tecs.phases, tecs.tiled
local Transform2D, Body2D, PointLight2D = tecs.ecs.Transform2D, collision.Body2D, gfx.PointLight2D

local Walker = tecs.newComponent({ name = "Walker", fields = { "speed", "facing" }, defaults = { 80, "down" } })
local Lamp = tecs.newComponent({ name = "Lamp", fields = { "intensity", "flicker" }, defaults = { 1, 0 } })

local sky = { night = false, darkness = 0 } -- darkness follows night, from 0 to 1
local edge = { left = 0, top = 0, right = 0, bottom = 0 } -- of the map

local function clamp(value, low, high)
    return math.min(math.max(value, low), high)
end

-- ---- Walking ----

local function held(arrow, letter)
    return (input.isScancodeDown(arrow) or input.isScancodeDown(letter)) and 1 or 0
end

local function stick(axis)
    for _, joystick in pairs(input.joysticks) do
        if math.abs(joystick.gamepadAxis[axis]) > 0.25 then
            return joystick.gamepadAxis[axis]
        end
    end
    return 0
end

local function walk(world, walkers, dt)
    local x = held("right", "d") - held("left", "a") + stick("leftx")
    local y = held("down", "s") - held("up", "w") + stick("lefty")
    local length = math.sqrt(x * x + y * y)
    local facing = math.abs(x) >= math.abs(y) and (x < 0 and "left" or "right") or (y < 0 and "up" or "down")

    for archetype, count, entities in walkers:iter() do
        local at, body, walker = archetype:get(Transform2D), archetype:get(Body2D), archetype:get(Walker)
        for i = 1, count do
            local step = walker[i].speed * dt / math.max(length, 1)
            collision.moveAndSlide(world, at[i], body[i], x * step, y * step)
            at[i].x = clamp(at[i].x, edge.left + body[i].width, edge.right - body[i].width)
            at[i].y = clamp(at[i].y, edge.top + body[i].height, edge.bottom)
            walker[i].facing = length > 0 and facing or walker[i].facing
            gfx.play(world, entities[i], (length > 0 and "walk_" or "stand_") .. walker[i].facing)
        end
    end
end

-- ---- Day and night ----

local function turnSky(dt, world)
    local turned = input.isKeyPressed("n")
    for _, joystick in pairs(input.joysticks) do
        turned = turned or joystick:isGamepadButtonPressed("a")
    end
    sky.night = sky.night ~= turned
    sky.darkness = clamp(sky.darkness + (sky.night and dt or -dt), 0, 1)

    -- Ambient light is linear, so a power of the night's colour fades evenly to the eye.
    local pipeline = world.resources[gfx.PIPELINE]
    pipeline:setAmbientLight(0.05 ^ sky.darkness, 0.075 ^ sky.darkness, 0.3 ^ sky.darkness)
    pipeline:setBloom({ enabled = sky.darkness > 0, intensity = 0.6 * sky.darkness })
end

local function burn(world, lamps)
    local now = world:getTiming().time
    for archetype, count in lamps:iter() do
        local at, lamp, light = archetype:read(Transform2D), archetype:read(Lamp), archetype:get(PointLight2D)
        for i = 1, count do
            local time = now + at[i].x -- so that no two flicker in step
            local flicker = 1 + lamp[i].flicker * tecs.math.sin(time * 11) * tecs.math.sin(time * 6.3)
            light[i].intensity = lamp[i].intensity * sky.darkness * flicker
        end
    end
end

-- Each object of the class Lamp in the map becomes a light, which its properties describe.
tiled.registerObject("Lamp", function(world, object)
    local p = object.properties
    local r, g, b = unpack(p.color or { 1, 1, 1 })
    return world:spawn(
        Lamp(p.intensity, p.flicker),
        PointLight2D({ radius = p.radius or 64, height = p.height or 16, r = r, g = g, b = b })
    )
end)

-- ---- Setting out ----

local function start(_, world)
    local map = tiled.load("assets/town.tmx")
    tiled.spawn(world, map, { collision = true })

    edge.left, edge.top, edge.right, edge.bottom = tiled.getBounds(map)
    world.resources[gfx.PIPELINE]:getCamera():setWorldBounds(tiled.getBounds(map))
    sky.night = map.properties.night or false
    sky.darkness = sky.night and 1 or 0

    local marker = assert(tiled.getObject(map, "start"))
    world:spawn(
        Transform2D(marker.x, marker.y, assert(tiled.getLayer(map, "scenery")).z),
        gfx.Animation(gfx.sheets.load("assets/hero.json"), "stand_down"),
        gfx.Pivot(0.5, 22 / 24),
        gfx.Occluder2D(0.25),
        Walker(),
        Body2D({ width = 10, height = 6, offsetY = -3 }),
        gfx.CameraTarget(0, -28)
    )
end

local function showKeys(_, world)
    local pipeline = world.resources[gfx.PIPELINE]
    pipeline:draw(Transform2D(136, 26), gfx.Tint(0, 0, 0.1, 0.6), gfx.Rectangle(248, 28, 0, 14))
    pipeline:draw(Transform2D(136, 26), gfx.Pivot(), gfx.Text({ text = "Arrows: walk    N: day and night", size = 14 }))
end

local function game(world)
    local walkers = world:query({ include = { Transform2D, Body2D, Walker } })
    local lamps = world:query({ include = { Transform2D, Lamp, PointLight2D } })
    world:addSystem({ phase = phases.Startup, run = start })
    world:addSystem({
        phase = phases.FixedUpdate,
        run = function(dt)
            walk(world, walkers, dt)
        end,
    })
    world:addSystem({ phase = phases.Update, run = turnSky })
    world:addSystem({
        phase = phases.Update,
        run = function()
            burn(world, lamps)
        end,
    })
    world:addSystem({ phase = phases.PostRender, run = showKeys })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 360, pixelMode = true } })
