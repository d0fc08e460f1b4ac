-- Questions about hitboxes. As a probe circles, what it overlaps turns red, and the five nearest to the point opposite
-- turn green. A ray towards the probe stops at the first hitbox.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, collision, sin, cos = tecs.gfx, tecs.collision, tecs.math.sin, tecs.math.cos

local Probe = tecs.newFFIComponent({ name = "Probe", fields = { { "steps", "int" } } })

local function game(world)
    for i = 10, 399 do -- as the seeds of a sunflower lie
        local angle, distance = i * 2.39996, 9 * tecs.math.pow(i, 0.5)
        world:spawn(tecs.ecs.Transform2D(distance * cos(angle), distance * sin(angle)),
            collision.Hitbox2D({ radius = 3 }), gfx.Circle(3))
    end
    local ray = world:spawn(Probe(), gfx.Line())
    local all = world:query({ include = { collision.Hitbox2D, gfx.Tint } })

    local function paint(entities, r, g, b)
        for _, entity in ipairs(entities) do
            world:set(entity, gfx.Tint(r, g, b))
        end
    end

    world:addSystem({ phase = tecs.phases.FixedUpdate, run = function()
        world:batchSet(all, gfx.Tint(0.3, 0.35, 0.45))
    end })
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = function()
        local probe = world:getMut(ray, Probe)
        probe.steps = probe.steps + 1
        local x, y = 110 * cos(probe.steps / 60), 60 * sin(probe.steps / 60)

        paint(collision.sense(world, x, y, collision.Hitbox2D({ radius = 25, senses = 1 })), 1, 0.3, 0.3)
        paint(collision.senseNearest(world, -x, -y, 100, 1, 5), 0.3, 1, 0.3)

        local hit = collision.senseRay(world, 0, 0, x, y, collision.Hitbox2D({ senses = 1 })) or { x = x, y = y }
        paint({ hit.entity }, 1, 1, 0.3)
        world:set(ray, gfx.Line({ x2 = hit.x, y2 = hit.y, width = 1 }))
    end })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
