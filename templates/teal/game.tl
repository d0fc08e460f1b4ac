-- Walk with the arrow keys, WASD or a gamepad, and pick up the coins.
-- Run `tecs dev` in this folder, then change this file, or the map in Tiled, while you play.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local input = require("tecs2d.input")

local gfx, tiled, phases = tecs.gfx, tecs.tiled, tecs.phases
local Transform2D, Body2D, Hitbox2D = tecs.ecs.Transform2D, tecs.collision.Body2D, tecs.collision.Hitbox2D

local record Hero is tecs.Component
    coins: integer
end
tecs.newComponent({ name = "Hero", container = Hero, fields = { "coins" }, defaults = { 0 } })
local Coin = tecs.newTagComponent({ name = "Coin" })

local SPEED <const> = 90 -- pixels a second

local function walk(dt: number, world: tecs.World)
    local hero = world:requireKey("hero")
    local x = input.getActionValue("right") - input.getActionValue("left")
    local y = input.getActionValue("down") - input.getActionValue("up")
    local step = SPEED * dt / math.max(1, math.sqrt(x * x + y * y))
    tecs.collision.moveAndSlide(world, world:getMut(hero, Transform2D), world:getMut(hero, Body2D), x * step, y * step)
end

-- The hero's hitbox senses the others.
local function touch(world: tecs.World, hero: integer, other: integer)
    if world:has(other, Coin) then
        world:despawn(other)
        local score = world:getMut(hero, Hero)
        score.coins = score.coins + 1
    end
end

-- These make the entities for the map's objects of class Hero and Coin.
tiled.registerObject("Hero", function(world: tecs.World): integer
    return world:spawn(
        Hero,
        tecs.ecs.Key("hero"),
        gfx.CameraTarget,
        gfx.Sprite(gfx.images.load("assets/hero.png")),
        Body2D({ width = 10, height = 8, offsetY = 3 }),
        Hitbox2D({ radius = 6, senses = 1 })
    )
end)

tiled.registerObject("Coin", function(world: tecs.World): integer
    local coin = world:spawn(Coin, Hitbox2D({ radius = 4 }))
    tiled.dress(world, coin)
    return coin
end)

return function(world: tecs.World)
    local font = love.graphics.newFont(32)

    input.bindAction("left", "key:left scancode:a gamepad:dpleft axis:leftx-")
    input.bindAction("right", "key:right scancode:d gamepad:dpright axis:leftx+")
    input.bindAction("up", "key:up scancode:w gamepad:dpup axis:lefty-")
    input.bindAction("down", "key:down scancode:s gamepad:dpdown axis:lefty+")

    world:addSystem({
        phase = phases.Startup,
        run = function()
            tiled.spawn(world, tiled.load("assets/garden.tmx"), { collision = true })
        end,
    })
    world:addSystem({ phase = phases.FixedUpdate, run = walk })
    world:addSystem({
        phase = phases.Update,
        run = function()
            if input.isKeyPressed("escape") then
                tecs2d.quit()
            end
        end,
    })
    world:addSystem({
        phase = phases.PostRender,
        run = function()
            love.graphics.print("Coins: " .. world:get(world:requireKey("hero"), Hero).coins, font, 16, 12)
        end,
    })
    world:observe(0, tecs.collision.OverlapEnter, function(met: tecs.collision.OverlapEnter)
        touch(world, met.trigger, met.other)
    end)
end
