-- Editing a map changes its picture and its collision at once. Click to dig the ground from under the box.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, tiled, Body2D, Transform2D = tecs.gfx, tecs.tiled, tecs.collision.Body2D, tecs.ecs.Transform2D

local function game(world)
    local hill, camera = tiled.load("assets/hill.tmx"), world.resources[gfx.PIPELINE]:getCamera()
    tiled.spawn(world, hill, { collision = true })
    local box = world:spawn(Transform2D(248, 140, 9), gfx.Rectangle(12, 12), Body2D(12, 12))
    camera:setPosition(248, 150)

    world:observe(0, tecs2d.MousePressed, function(click)
        local x, y = tiled.worldToTile(hill, camera:toWorld(click.x, click.y))
        tiled.setTile(hill, "ground", x, y, nil)
    end)
    local function fall(dt)
        tecs.collision.moveAndSlide(world, world:getMut(box, Transform2D), world:getMut(box, Body2D), 0, 120 * dt)
    end
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = fall })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
