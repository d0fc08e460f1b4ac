-- Seeded runs of random changes, in systems and outside, held against plain tables while the collector is kept busy.
local harness = require("harness")
local tecs = require("tecs")
local equal, random = harness.equal, math.random

local Number = tecs.newFFIComponent({ name = "Number", fields = { { "value", "double" } } })
local Word = tecs.newFFIComponent({ name = "Word", fields = { { "value", "string" } } })
local Box = tecs.newComponent({ name = "Box", fields = { "value" } })
local Rare = tecs.newComponent({ name = "Rare", fields = { "value" }, sparse = true })
local TYPES = { Number, Word, Box, Rare }

-- The model holds only the number, so that nothing but the world keeps the text alive.
local function valueOf(Type, number) return Type == Number and number or ("made anew %d"):format(number) end

local function change(world, model, ids)
    local at, Type, choice = random(#ids + 1), TYPES[random(#TYPES)], random(10)
    local entity, number = ids[at], random(1e9)
    local value = valueOf(Type, number)
    if not entity or choice <= 2 then
        entity = world:spawn(Type(value))
        ids[#ids + 1], model[entity] = entity, { [Type] = number }
    elseif choice <= 4 then
        world:despawn(entity)
        model[entity], ids[at] = nil, ids[#ids]
        ids[#ids] = nil
    elseif choice == 5 then
        world:remove(entity, Type)
        model[entity][Type] = nil
    elseif choice <= 7 and model[entity][Type] then
        world:getMut(entity, Type).value, model[entity][Type] = value, number
    else
        world:set(entity, Type(value))
        model[entity][Type] = number
    end
end

local function compare(world, model)
    for _, Type in ipairs(TYPES) do
        local found, expected = {}, {}
        for archetype, count, entities in world:query({ include = { Type } }):iter() do
            for row = 1, count do
                found[entities[row]] = archetype:read(Type)[row].value
            end
        end
        for entity, numbers in pairs(model) do
            expected[entity] = numbers[Type] and valueOf(Type, numbers[Type])
        end
        equal(found, expected)
    end
end

collectgarbage("setpause", 100)
for seed = 1, 4 do
    harness.test("seed " .. seed, function()
        local world, model, ids = tecs.newWorld(), {}, {}
        local function changes()
            for _ = 1, random(150) do
                change(world, model, ids)
            end
        end
        math.randomseed(seed)
        world:addSystem({ phase = tecs.phases.Update, run = changes })
        for _ = 1, 150 do
            changes()
            world:update(0)
            if random(3) == 1 then
                world:loadSnapshot(world:saveSnapshot())
            end
            compare(world, model)
        end
        assert(#ids > 0)
    end)
end
