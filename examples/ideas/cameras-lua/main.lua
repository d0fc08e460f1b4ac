-- Two players on a split screen, with a minimap. One walks with WASD, and the other with the arrows.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, tiled, Body2D, Transform2D = tecs.gfx, tecs.tiled, tecs.collision.Body2D, tecs.ecs.Transform2D

local TOWN, MARKERS, HUD = 1, 2, 3 -- the layers
local PLAYERS = {
    { camera = "main", up = "w", left = "a", down = "s", right = "d", x = 508, y = 360, color = { 1, 0.8, 0.3 } },
    { camera = "right", up = "up", left = "left", down = "down", right = "right", x = 430, y = 340,
        color = { 0.4, 0.9, 1 } },
}

local function held(key)
    return tecs2d.input.isKeyDown(key) and 1 or 0
end

local function walk(world, hero, keys, dt)
    local x, y = held(keys.right) - held(keys.left), held(keys.down) - held(keys.up)
    local at, body = world:getMut(hero, Transform2D), world:getMut(hero, Body2D)
    tecs.collision.moveAndSlide(world, at, body, x * 90 * dt, y * 90 * dt)
    local way = x < 0 and "left" or x > 0 and "right" or y < 0 and "up" or y > 0 and "down"
    gfx.play(world, hero, way and "walk_" .. way or "stand_down")
end

local function game(world)
    local town, pipeline = tiled.load("assets/town.tmx"), world.resources[gfx.PIPELINE]
    tiled.spawn(world, town, { collision = true })

    pipeline:getCamera():setViewport(0, 0, 0.498, 1)
    pipeline:getCamera():setLayers({ TOWN })
    pipeline:newCamera("right", { viewport = { 0.502, 0, 0.498, 1 }, layers = { TOWN } })
    pipeline:newCamera("minimap", { viewport = { 0.4, 0.02, 0.2, 0.25 }, position = { 480, 336 }, virtualHeight = 672 })

    for _, player in ipairs(PLAYERS) do
        local r, g, b = unpack(player.color)
        pipeline:getCamera(player.camera):setWorldBounds(tiled.getBounds(town))
        local hero = world:spawn(
            Transform2D(player.x, player.y, assert(tiled.getLayer(town, "scenery")).z),
            gfx.Animation(gfx.sheets.load("assets/hero.json"), "stand_down"),
            gfx.Pivot(0.5, 22 / 24),
            Body2D({ width = 10, height = 6, offsetY = -3 }),
            gfx.PointLight2D({ radius = 110, height = 30, r = r, g = g, b = b }),
            gfx.CameraTarget({ camera = player.camera })
        )
        world:addSystem({ phase = tecs.phases.FixedUpdate, run = function(dt) walk(world, hero, player, dt) end })
        world:addSystem({ phase = tecs.phases.PostUpdate, run = function() -- only the minimap shows this layer
            local at = world:get(hero, Transform2D)
            pipeline:draw(Transform2D(at.x, at.y, 0, MARKERS), gfx.Circle(16), gfx.Tint(r, g, b))
        end })
    end
    world:spawn(Transform2D(16, 12, 0, HUD), gfx.Text({ text = "WASD and the arrows walk", size = 20 }))
end

love.run = tecs2d.run({ game = game, render = {
    virtualHeight = 180,
    pixelMode = true,
    ambientLight = { 0.3, 0.3, 0.5 },
    layers = { [MARKERS] = { unlit = true }, [HUD] = { space = "screen" } },
} })
