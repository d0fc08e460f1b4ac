local harness = require("harness")
local tecs = require("tecs")
local tween, test, equal, raises = tecs.tween, harness.test, harness.equal, harness.raises
local Transform2D = tecs.ecs.Transform2D

local Purse = tecs.newComponent({ name = "Purse", fields = { "gold", "owner" }, defaults = { 0, "nobody" } })
local Aim = tecs.newFFIComponent({ name = "Aim", fields = { { "turnRate", "double" }, { "ammo", "int[2]" } } })
local Heat = tecs.newScalarComponent({ name = "Heat", kind = "number" })

local function newWorld()
    local world = tecs.newWorld({ timestep = 1 })
    tween.install(world)
    return world, world:spawn(Transform2D(10, 0), Purse(100), Aim(), Heat(4))
end

local function values(world, entity)
    local at, aim = world:get(entity, Transform2D), world:get(entity, Aim)
    return { at.x, at.scaleX, world:get(entity, Purse).gold, aim.turnRate, aim.ammo[1], world:get(entity, Heat) }
end

test("each kind of component is tweened, also after a restore in another world", function()
    local world, entity = newWorld()
    tween.to(world, entity, Transform2D, { x = 20, scaleX = 5 }, { seconds = 4 })
    tween.by(world, entity, Purse, { gold = -40 }, { seconds = 4 })
    tween.to(world, entity, Aim, { turnRate = 16, ["ammo[1]"] = 32 }, { seconds = 4, ease = "inQuad" })
    tween.to(world, entity, Heat, { value = 0 }, { seconds = 4, from = { value = 8 } })
    world:update(1)
    equal(values(world, entity), { 12.5, 2, 90, 1, 2, 6 })
    local other = newWorld()
    other:loadSnapshot(world:saveSnapshot())
    other:update(1)
    equal(values(other, entity), { 15, 3, 80, 4, 8, 4 })
    other:update(5)
    equal(values(other, entity), { 20, 5, 60, 16, 32, 0 })
end)

test("a sequence on a table starts from where the tween before it ended, and says when it is over", function()
    local world, entity = newWorld()
    local first = tween.to(world, entity, Purse, { gold = 0 })
    local last = tween.by(world, entity, Purse, { gold = 10 }, { after = tween.wait(world, { after = first }) })
    local heard = {}
    world:observe(entity, tween.TweenFinished, function(event)
        heard[#heard + 1] = { event.tween, world:get(entity, Purse).gold }
    end)
    world:update(0.5)
    world:update(2)
    world:update(2)
    equal(heard, { { first, 5 }, { last, 10 } })
end)

test("a later tween takes a table's field over, and a lost component ends it", function()
    local world, entity = newWorld()
    tween.to(world, entity, Purse, { gold = 1100 }, { seconds = 10 })
    world:update(1)
    tween.to(world, entity, Purse, { gold = 7 })
    world:update(1)
    world:update(1)
    equal(world:get(entity, Purse).gold, 7)
    local last = tween.to(world, entity, Purse, { gold = 0 }, { seconds = 9 })
    world:update(1)
    world:remove(entity, Purse)
    world:update(1)
    equal(world:isAlive(last), false)
end)

test("mistakes are named", function()
    local world, entity = newWorld()
    raises("Transform2D has no field width", function() tween.to(world, entity, Transform2D, { width = 1 }) end)
    raises("Purse.owner must be a number", function() tween.to(world, entity, Purse, { owner = 1 }) end)
    raises("not a finite number", function() tween.to(world, entity, Heat, { value = 0 / 0 }) end)
    raises("outQuad", function() tween.wait(world, { ease = "quadout" }) end)
    raises("does not exist", function() tween.to(world, 12345, Heat, { value = 1 }) end)
    equal({ tween.easeAt("outQuad", 0.5), tween.easeAt("inBack", 2) }, { 0.75, 1 })
end)
