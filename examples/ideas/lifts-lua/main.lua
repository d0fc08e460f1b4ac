-- Solids that move carry and push bodies. Walk with the arrow keys, and jump with Space. The ram crushes.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, collision, input, Transform2D = tecs.gfx, tecs.collision, tecs2d.input, tecs.ecs.Transform2D

local Swing = tecs.newFFIComponent({
    name = "Swing",
    fields = { { "x", "float" }, { "y", "float" }, { "reachX", "float" }, { "reachY", "float" }, { "steps", "int" } },
})
local Walker = tecs.newFFIComponent({ name = "Walker", fields = { { "fall", "float" }, { "steered", "bool" } } })

local function game(world)
    local function solid(x, y, width, height, oneWay)
        return world:spawn(Transform2D(x, y), gfx.Rectangle(width, height), gfx.Tint(0.4, oneWay and 0.8 or 0.45, 0.6),
            collision.Solid2D({ width = width, height = height, oneWay = oneWay }))
    end
    solid(0, 80, 320, 20, false)
    solid(150, 0, 20, 180, false)
    world:set(solid(-90, 20, 50, 4, true), Swing(-90, 20, 0, -45))
    world:set(solid(10, -10, 50, 4, true), Swing(10, -10, 50, 0))
    world:set(solid(90, 60, 30, 20, false), Swing(90, 60, 32, 0))

    -- With a Solid2D that has no size, a body is solid to the others.
    for i = 0, 2 do
        world:spawn(Transform2D(-90 + 2 * i, 12 - 12 * i), Walker(0, i == 2), collision.Solid2D(),
            collision.Body2D({ width = 12, height = 12, platformer = true }),
            gfx.Rectangle(12, 12), gfx.Tint(1, 0.5 + 0.25 * i, 0.3))
    end

    local swinging = world:query({ include = { Transform2D, Swing } })
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = function()
        for archetype, count in swinging:iter() do
            local at, swing = archetype:get(Transform2D), archetype:get(Swing)
            for i = 1, count do
                swing[i].steps = swing[i].steps + 1
                local phase = tecs.math.sin(swing[i].steps / 40)
                at[i].x, at[i].y = swing[i].x + swing[i].reachX * phase, swing[i].y + swing[i].reachY * phase
            end
        end
    end })

    local walking = world:query({ include = { collision.Body2D, Walker } })
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = function()
        local run = (input.isKeyDown("right") and 1.5 or 0) - (input.isKeyDown("left") and 1.5 or 0)
        for archetype, count in walking:iter() do
            local at, body, walker = archetype:get(Transform2D), archetype:get(collision.Body2D), archetype:get(Walker)
            for i = 1, count do
                local jumps = walker[i].steered and body[i].onFloor and input.isKeyPressed("space")
                local fall = (body[i].onFloor or body[i].onCeiling) and 0 or walker[i].fall
                walker[i].fall = jumps and -4.5 or fall + 0.25
                collision.moveAndSlide(world, at[i], body[i], walker[i].steered and run or 0, walker[i].fall)
            end
        end
    end })

    world:observe(0, collision.BodyCrushed, function(event)
        world:set(event.body, Transform2D(0, -80))
    end)
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
