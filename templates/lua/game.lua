-- Walk with the arrow keys, WASD or a gamepad, and pick up the coins.
-- Run `tecs dev` in this folder, then change this file, or the map in Tiled, while you play.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local input = require("tecs2d.input")

local gfx, tiled, phases = tecs.gfx, tecs.tiled, tecs.phases
local Transform2D, Body2D = tecs.ecs.Transform2D, tecs.collision.Body2D

local Hero = tecs.newComponent({ name = "Hero", fields = { "coins" }, defaults = { 0 } })
local Coin = tecs.newTagComponent({ name = "Coin" })

local SPEED = 90 -- pixels a second

---@param key string
---@param otherKey string
---@param button string
---@return integer # 1 or 0
local function held(key, otherKey, button)
    local down = input.isScancodeDown(key) or input.isScancodeDown(otherKey)
    for _, joystick in pairs(input.joysticks) do
        down = down or joystick:isGamepadButtonDown(button)
    end
    return down and 1 or 0
end

---@param dt number
---@param world tecs.World
local function walk(dt, world)
    local hero = world:requireKey("hero")
    local x = held("right", "d", "dpright") - held("left", "a", "dpleft")
    local y = held("down", "s", "dpdown") - held("up", "w", "dpup")
    local step = SPEED * dt / math.max(1, math.sqrt(x * x + y * y))
    tecs.collision.moveAndSlide(world, world:getMut(hero, Transform2D), world:getMut(hero, Body2D), x * step, y * step)
end

---@param world tecs.World
---@param coins tecs.Query
local function collect(world, coins)
    local hero = world:requireKey("hero")
    local at, score = world:get(hero, Transform2D), world:get(hero, Hero)
    for archetype, count, entities in coins:iter() do
        local places = archetype:read(Transform2D)
        for row = 1, count do
            if (places[row].x - at.x) ^ 2 + (places[row].y - at.y) ^ 2 < 10 ^ 2 then
                world:despawn(entities[row])
                score.coins = score.coins + 1
            end
        end
    end
end

-- These make the entities for the map's objects of class Hero and Coin.
tiled.registerObject("Hero", function(world)
    local sprite, body = gfx.Sprite(gfx.images.load("assets/hero.png")), Body2D({ width = 10, height = 8, offsetY = 3 })
    return world:spawn(Hero, tecs.ecs.Key("hero"), gfx.CameraTarget, sprite, body)
end)

tiled.registerObject("Coin", function(world)
    local coin = world:spawn(Coin)
    tiled.dress(world, coin)
    return coin
end)

---@param world tecs.World
return function(world)
    local coins, font = world:query({ include = { Coin, Transform2D } }), love.graphics.newFont(32)

    world:addSystem({
        phase = phases.Startup,
        run = function()
            tiled.spawn(world, tiled.load("assets/garden.tmx"), { collision = true })
        end,
    })
    world:addSystem({ phase = phases.FixedUpdate, run = walk })
    world:addSystem({
        phase = phases.FixedUpdate,
        run = function()
            collect(world, coins)
        end,
    })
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
end
