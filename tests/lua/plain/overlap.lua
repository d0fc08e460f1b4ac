-- Hitboxes and triggers.
local harness = require("harness")
local tecs = require("tecs")
local collision, test, equal, raises = tecs.collision, harness.test, harness.equal, harness.raises
local Transform2D, Hitbox2D = tecs.ecs.Transform2D, collision.Hitbox2D

local function newWorld()
    local world = tecs.newWorld({ timestep = 1 })
    collision.install(world)
    return world
end

test("a trigger hears of a coin, and of its going", function()
    local world, heard = newWorld(), {}
    local hero = world:spawn(Hitbox2D({ width = 10, height = 10, senses = 2 }))
    local coin = world:spawn(Transform2D(8, 0), Hitbox2D({ radius = 4, groups = 2 }))
    world:observe(hero, collision.OverlapEnter, function(event)
        heard[#heard + 1] = { "enter", event.trigger, event.other, collision.sensed(world, hero) }
        world:despawn(event.other)
    end)
    world:observe(0, collision.OverlapLeave, function(event)
        heard[#heard + 1] = { "leave", event.trigger, event.other, collision.sensed(world, hero) }
    end)
    equal(collision.hitboxesOverlap(world, hero, coin), true)
    for _ = 1, 3 do
        world:update(1)
    end
    equal(heard, { { "enter", hero, coin, { coin } }, { "leave", hero, coin, {} } })
end)

test("a hitbox senses any number of entities", function()
    local world, near = newWorld(), {}
    for x = 1, 300 do
        local entity = world:spawn(Transform2D(x, 0), Hitbox2D())
        near[x] = x <= 200 and entity or nil
    end
    equal(collision.sense(world, 0, 0, Hitbox2D({ radius = 200.5, senses = 1 })), near)
end)

test("mistakes are named", function()
    raises("a Hitbox2D", function() collision.sense(newWorld(), 0, 0, Transform2D()) end)
    raises("tecs_overlap_install", function() collision.sensed(tecs.newWorld(), 1) end)
end)
