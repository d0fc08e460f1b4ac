-- The cases in evolved.lua, in its quickest style: a fragment for each number, FFI columns, one table for all spawns.
local evolved = require("evolved")
local ffi = require("ffi")

local Floats = ffi.typeof("float[?]")

local function resize(old, oldSize, size)
    local column = size > 0 and Floats(size + 1) or nil
    if column and old then
        ffi.copy(column, old, (math.min(oldSize, size) + 1) * 4)
    end
    return column
end

local function move(from, first, last, at, to)
    ffi.copy(to + at, from + first, (last - first + 1) * 4)
end

local function float()
    return evolved.builder():default(0):realloc(resize):compmove(move):build()
end

local X, Y, DX, DY, HEALTH = float(), float(), float(), float(), float()
local PLACE, PACE = evolved.id(2)
local moving, pacing = evolved.builder():include(X, Y, DX, DY):build(), evolved.builder():include(PLACE, PACE):build()
local FRAMES, ids, total = 100, {}, 0

local function spawn(count)
    local components = { [X] = 0, [Y] = 2, [DX] = 1, [DY] = -1 }
    for index = 1, count do
        components[X] = index
        ids[index] = evolved.spawn(components)
    end
end

local function despawn(count)
    for index = 1, count do
        evolved.destroy(ids[index])
    end
end

local function sumAndClear()
    local sum = total
    for chunk, _, count in evolved.execute(moving) do
        local xs, ys = chunk:components(X, Y)
        for row = 1, count do
            sum = sum + xs[row] + ys[row]
        end
    end
    evolved.batch_destroy(moving)
    total = 0
    return sum
end

local function iterate()
    for _ = 1, FRAMES do
        for chunk, _, count in evolved.execute(moving) do
            local xs, ys, dxs, dys = chunk:components(X, Y, DX, DY)
            for row = 1, count do
                xs[row], ys[row] = xs[row] + dxs[row] * 0.5, ys[row] + dys[row] * 0.5
            end
        end
    end
end

local function addAndRemove(count)
    for index = 1, count do
        evolved.set(ids[index], HEALTH, index)
    end
    total = evolved.get(ids[count], HEALTH)
    for index = 1, count do
        evolved.remove(ids[index], HEALTH)
    end
end

local function oneOfEach(count)
    spawn(count)
    for index = 1, count do
        total = total + evolved.get(ids[index], X)
    end
    for index = 1, count do
        evolved.set(ids[index], X, index)
        evolved.set(ids[index], Y, 3)
    end
    despawn(count)
end

local function withTables(entities)
    local components = {}
    for index = 1, entities do
        components[PLACE], components[PACE] = { x = index, y = 2 }, { x = 1, y = -1 }
        ids[index] = evolved.spawn(components)
    end
    for _ = 1, FRAMES do
        for chunk, _, count in evolved.execute(pacing) do
            local places, paces = chunk:components(PLACE, PACE)
            for row = 1, count do
                local place, pace = places[row], paces[row]
                place.x, place.y = place.x + pace.x * 0.5, place.y + pace.y * 0.5
            end
        end
    end
    total = evolved.get(ids[entities], PLACE).x
    despawn(entities)
end

return {
    spawn = { run = spawn, after = sumAndClear },
    interpreted = { run = oneOfEach, after = sumAndClear },
    iterate = { before = spawn, run = iterate, after = sumAndClear },
    add_remove = { before = spawn, run = addAndRemove, after = sumAndClear },
    despawn = { before = spawn, run = despawn, after = sumAndClear },
    table_components = { run = withTables, after = sumAndClear },
}
