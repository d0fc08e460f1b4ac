-- The cases, in the ordinary calls of Tecs. Each step runs as a system of a game.
local game = require("game")
local tecs = require("tecs")

local XY = { { "x", "float" }, { "y", "float" } }
local Position = tecs.newFFIComponent({ name = "Position", fields = XY })
local Velocity = tecs.newFFIComponent({ name = "Velocity", fields = XY })
local Health = tecs.newFFIComponent({ name = "Health", fields = { { "points", "float" } } })
local Place = tecs.newComponent({ name = "Place", fields = { "x", "y" } })
local Pace = tecs.newComponent({ name = "Pace", fields = { "x", "y" } })

local world = game.world
local moving, pacing = world:query({ include = { Position, Velocity } }), world:query({ include = { Place, Pace } })
local FRAMES, ids, total = 100, {}, 0

local function spawn(count)
    for index = 1, count do
        ids[index] = world:spawn(Position(index, 2), Velocity(1, -1))
    end
end

local function despawn(count)
    for index = 1, count do
        world:despawn(ids[index])
    end
end

local function sumAndClear()
    local sum = total
    for archetype, count in moving:iter() do
        local positions = archetype:read(Position)
        for row = 1, count do
            sum = sum + positions[row].x + positions[row].y
        end
    end
    world:batchDespawn(moving)
    total = 0
    return sum
end

local function iterate()
    for _ = 1, FRAMES do
        for archetype, count in moving:iter() do
            local positions, velocities = archetype:get(Position), archetype:read(Velocity)
            for row = 1, count do
                local position, velocity = positions[row], velocities[row]
                position.x, position.y = position.x + velocity.x * 0.5, position.y + velocity.y * 0.5
            end
        end
    end
end

local function add(count)
    for index = 1, count do
        world:set(ids[index], Health(index))
    end
end

local function remove(count)
    total = world:get(ids[count], Health).points
    for index = 1, count do
        world:remove(ids[index], Health)
    end
end

local function getAndSet(count)
    for index = 1, count do
        total = total + world:get(ids[index], Position).x
    end
    for index = 1, count do
        world:set(ids[index], Position(index, 3))
    end
end

local function spawnTables(count)
    for index = 1, count do
        ids[index] = world:spawn(Place(index, 2), Pace(1, -1))
    end
end

local function iterateTables(entities)
    for _ = 1, FRAMES do
        for archetype, count in pacing:iter() do
            local places, paces = archetype:get(Place), archetype:read(Pace)
            for row = 1, count do
                local place, pace = places[row], paces[row]
                place.x, place.y = place.x + pace.x * 0.5, place.y + pace.y * 0.5
            end
        end
    end
    total = world:get(ids[entities], Place).x
end

local inSystems = game.inSystems
local before, after = inSystems(spawn), inSystems(sumAndClear)

return {
    spawn = { run = before, after = after },
    interpreted = { run = inSystems(spawn, getAndSet, despawn), after = after },
    iterate = { before = before, run = inSystems(iterate), after = after },
    add_remove = { before = before, run = inSystems(add, remove), after = after },
    despawn = { before = before, run = inSystems(despawn), after = after },
    table_components = { run = inSystems(spawnTables, iterateTables, despawn), after = after },
}
