-- Ten thousand rats chase the hero round the town's walls, and keep apart. The arrows run.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, navigation, input = tecs.gfx, tecs.navigation, tecs2d.input
local Transform2D, Body2D = tecs.ecs.Transform2D, tecs.collision.Body2D

local function axis(less, more)
    return (input.isKeyDown(more) and 1 or 0) - (input.isKeyDown(less) and 1 or 0)
end

local function game(world)
    local town = tecs.tiled.spawn(world, tecs.tiled.load("assets/town.tmx"), { collision = true })
    local picture = gfx.Sprite(gfx.images.load("assets/hero.png"), 0, 0, 16, 24)
    local hero = world:spawn(Transform2D(512, 346, 8), gfx.CameraTarget, picture, Body2D(10, 10))

    local function start()
        local i, rats = 0, 0
        while rats < 10000 do
            local x, y = i * 37 % 960, i * 101 % 671
            if navigation.isWalkable(world, town, x, y) then
                local agent = navigation.NavAgent2D({ target = hero, speed = 30 + rats % 40, reach = 16, spacing = 4 })
                world:spawn(Transform2D(x, y, 4), gfx.Rectangle(2, 2), gfx.Tint(1, 0.2, 0.2), agent)
                rats = rats + 1
            end
            i = i + 1
        end
    end
    local function run(dt)
        local dx, dy = axis("left", "right") * 120 * dt, axis("up", "down") * 120 * dt
        tecs.collision.moveAndSlide(world, world:getMut(hero, Transform2D), world:getMut(hero, Body2D), dx, dy)
    end
    world:addSystem({ phase = tecs.phases.Startup, run = start })
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = run })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 360 } })
