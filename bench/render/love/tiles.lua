-- The twins of ../tiles.c.
local bench = require("bench")
local Map = require(bench.method == "batches" and "map" or "id_map")

local WIDTH, HEIGHT, TILE = bench.WIDTH, bench.HEIGHT, bench.TILE
local EDITED_SIDE, FAR_TEXELS_PER_PIXEL = 256, 23

local tiles = {}

local function show(map, x, y, zoom, started)
    bench.beginFrame(bench.screen, x, y, zoom)
    map:draw(x, y, zoom)
    return bench.finishFrame(started)
end

function tiles.near(side)
    local map = Map.load("sparse" .. side .. ".tmx", "static")
    return function(frame)
        return show(map, side * 6 + frame * 3 % (side * 4), side * 6 + frame * 2 % (side * 4), 1, bench.now())
    end
end

function tiles.far(side)
    local map = Map.load("sparse" .. side .. ".tmx", "static")
    local centre = side * TILE / 2
    return function(frame)
        return show(map, centre + frame * 3, centre + frame * 2, 1 / FAR_TEXELS_PER_PIXEL, bench.now())
    end
end

function tiles.edit(edits)
    local map = Map.load("sparse" .. EDITED_SIDE .. ".tmx", "dynamic")
    local random = bench.randomBelow
    return function()
        local started = bench.now()
        for _ = 1, edits do
            map:setGround(random(WIDTH / TILE), random(HEIGHT / TILE), 1 + random(bench.OPAQUE_TILES))
        end
        return show(map, WIDTH / 2, HEIGHT / 2, 1, started)
    end
end

function tiles.load(side)
    return function()
        collectgarbage()
        local started = bench.now()
        return show(Map.load("full" .. side .. ".tmx", "static"), WIDTH / 2, HEIGHT / 2, 1, started)
    end
end

return tiles
