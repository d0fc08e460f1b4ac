-- Ids are plain numbers: they have to print exactly, and not be cut short by a field.
local harness = require("harness")
local tecs = require("tecs")
local test, equal, raises = harness.test, harness.equal, harness.raises

local function reusedId(world)
    world:despawn(world:spawn())
    return world:spawn()
end

test("an id survives tostring however often its slot is used, and never comes back", function()
    local world, seen = tecs.newWorld(), {}
    local first = world:spawn()
    world:despawn(first)
    for round = 1, 60000 do
        local entity = world:spawn()
        assert(tonumber(tostring(entity)) == entity and tonumber(entity .. "") == entity, entity)
        assert(not seen[entity] and not world:isAlive(first), entity)
        seen[entity] = true
        world:despawn(entity)
        if round % 7000 == 0 then
            world:loadSnapshot(world:saveSnapshot())
        end
    end
end)

local Small = tecs.newFFIComponent({
    name = "Small",
    fields = { { "whole", "int" }, { "single", "float" }, { "byte", "uint8_t" }, { "wide", "double" } },
})
local Squad = tecs.newFFIComponent({ name = "Squad", fields = { { "members", "uint32_t[2]" }, { "lead", Small } } })

test("a constructor refuses an id that its field would cut short", function()
    local world = tecs.newWorld()
    local id = reusedId(world)
    raises("Small.whole is of the type int, too small for the entity 4294967297", function() Small(id) end)
    raises("Small.single is of the type float", function() Small.new({ single = id }) end)
    raises("Squad.members is of the type uint32_t", function() Squad({ 0, id }) end)
    raises("Small.whole", function() Squad({}, { whole = id }) end)
    local last = world:batchSpawn(300, {}) + 299
    raises("Small.byte", function() Small(0, 0, last) end)
    equal(Small(0, 0, 0, id).wide, id)
end)

test("a large number that is no entity is stored as C would", function()
    reusedId(tecs.newWorld())
    equal({ Small(0, 2 ^ 40).single, Small(0, math.huge).single, Small(0, 1e10).single }, { 2 ^ 40, math.huge, 1e10 })
end)

test("with tecs.checked, so does an assignment", function()
    require("tecs.checked")
    local world = tecs.newWorld()
    local id = reusedId(world)
    world:set(id, Squad)
    raises("Small.single", function() world:getMut(id, Squad).lead.single = id end)
    raises("Squad.members", function() world:getMut(id, Squad).members[1] = id end)
    world:getMut(id, Squad).lead.wide = id
    equal(world:get(id, Squad).lead.wide, id)
end)
