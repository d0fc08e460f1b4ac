-- Moving solids, questions about hitboxes, and rigid bodies.
local harness = require("harness")
local tecs = require("tecs")
local collision, physics, Transform2D = tecs.collision, tecs.physics, tecs.ecs.Transform2D
local test, equal, raises = harness.test, harness.equal, harness.raises

local function run(world, steps)
    for _ = 1, steps do
        world:update(1 / 60)
    end
end

test("a lift carries a body, and crushes it", function()
    local world, crushed = tecs.newWorld(), nil
    collision.install(world)
    local lift = world:spawn(collision.Solid2D(40, 4))
    world:spawn(Transform2D(0, -30), collision.Solid2D(40, 4))
    local rider = world:spawn(Transform2D(0, -7), collision.Body2D({ width = 10, height = 10, platformer = true }))
    world:observe(rider, collision.BodyCrushed, function(event) crushed = event.solid end)
    collision.moveAndSlide(world, world:getMut(rider, Transform2D), world:getMut(rider, collision.Body2D), 0, 1)
    equal(world:get(rider, collision.Body2D).floor, lift)

    world:set(lift, Transform2D(3, -10))
    run(world, 1)
    equal({ world:get(rider, Transform2D).x, world:get(rider, Transform2D).y, crushed }, { 3, -17 })
    world:set(lift, Transform2D(3, -20))
    run(world, 1)
    equal(crushed, lift)
end)

test("hitboxes are found along a way and by distance", function()
    local world, row = tecs.newWorld(), {}
    collision.install(world)
    for x = 100, 1, -1 do
        row[x] = world:spawn(Transform2D(10 * x, 0), collision.Hitbox2D(2, 2))
    end
    local ray = collision.Hitbox2D({ senses = 1 })
    equal(collision.senseAlong(world, 0, 0, 2000, 0, ray), row)
    equal(collision.senseNearest(world, 0, 0, math.huge, 1, 200), row)
    equal(collision.senseNearest(world, 34, 0, 10, 1, 5), { row[3], row[4] })
    local hit = collision.senseRay(world, 35, 0, 0, 0, ray)
    equal({ hit.entity, hit.x, hit.normalX }, { row[3], 31, 1 })
    equal(collision.senseRay(world, 0, 5, 2000, 5, ray), nil)
end)

test("a polygon lands, hangs from a rope, and goes on alike after a restore", function()
    local world, landed = tecs.newWorld(), nil
    physics.install(world, { gravityY = 600 })
    local floor = world:spawn(Transform2D(0, 50), physics.Collider2D(200, 10))
    local wedge = world:spawn(physics.RigidBody2D({ spin = 3 }), physics.Joint2D({ kind = "rope", length = 60 }),
        physics.Collider2D({ pointCount = 3, points = { { -8, 8 }, { 0, -8 }, { 8, 8 } } }))
    world:observe(wedge, physics.ContactBegin, function(event) landed = event.other end)
    run(world, 24)
    local saved = world:saveSnapshot()
    run(world, 200)
    local x = world:get(wedge, Transform2D).x
    equal({ landed, world:get(wedge, physics.RigidBody2D).asleep }, { floor, true })
    equal(physics.touching(world, wedge), { floor })
    equal(physics.pick(world, 90, 50, 0), floor)
    equal(physics.raycast(world, 90, 0, 90, 99, 0).y, 45)
    world:loadSnapshot(saved)
    run(world, 200)
    equal(world:get(wedge, Transform2D).x, x)
end)

test("a collider counts its points, and questions need no mask", function()
    local world = tecs.newWorld()
    physics.install(world)
    local flat = world:spawn(Transform2D(50, 0), physics.Collider2D({ points = { 0, 0, 10, 0, 0, 10 } }))
    local points = { { x = 0, y = -5 }, { x = 10, y = -5 }, { x = 10, y = 5 }, { x = 0, y = 5 } }
    local square = world:spawn(Transform2D(20, 0), physics.Collider2D({ points = points, layers = 2 }))
    equal({ physics.pick(world, 52, 2), physics.pick(world, 58, 8) }, { flat })
    equal(physics.raycast(world, 0, 1, 99, 1).x, 20)
    equal({ physics.within(world, 0, 0, 50), physics.within(world, 0, 0, 50, 1) }, { { square, flat }, { flat } })
    harness.raises("the radius is -1", function() physics.within(world, 0, 0, -1) end)
    for i = 5, 9 do
        points[i] = { i, i * i }
    end
    harness.raises("may have 8 points, and has 9", function() physics.Collider2D({ points = points }) end)
end)

test("a stack on a map sleeps through a restore, and falls when its tile goes", function()
    local world, top = tecs.newWorld(), nil
    local map = tecs.tiled.load(os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/room.tmx")
    physics.install(world, { gravityY = 600 })
    tecs.tiled.spawn(world, map, { collision = true })
    for row = 0, 2 do
        top = world:spawn(Transform2D(12, 21 - 6 * row), physics.RigidBody2D(), physics.Collider2D(6, 6))
    end
    run(world, 120)
    world:loadSnapshot(world:saveSnapshot())
    run(world, 2)
    equal(world:get(top, physics.RigidBody2D).asleep, true)
    tecs.tiled.setTile(map, "ground", 1, 3, nil)
    run(world, 60)
    assert(world:get(top, Transform2D).y > 100)
end)

test("mistakes are named", function()
    local world = tecs.newWorld()
    raises("tecs_physics_install", function() physics.setGravity(world, 0, 1) end)
    raises("gravityY", function() physics.install(world, { gravity = 1 }) end)
    raises("no RigidBody2D", function() physics.impulse(world, world:spawn(), 1, 1) end)
    raises("hinge", function() physics.Joint2D({ kind = "pivot" }) end)
end)
