-- A map as SpriteBatches, one for each layer and chunk, culled when drawn.
local bench = require("bench")
local readTmx = require("tmx")

local CHUNK, TILE = 32, bench.TILE
local floor, min, max = math.floor, math.min, math.max

---@class bench.Map
---@field chunks integer on a side
---@field quads love.Quad[]
---@field layers love.SpriteBatch[][]
local Map = {}
Map.__index = Map

local function fill(batch, quads, source, layer, left, top)
    local cells, side = source.cells, source.side
    for y = top, top + CHUNK - 1 do
        for x = left, left + CHUNK - 1 do
            local gid = cells[(y * side + x) * 4 + layer]
            if gid ~= 0 then
                batch:add(quads[gid], x * TILE, y * TILE)
            end
        end
    end
end

---@param path string
---@param usage love.SpriteBatchUsage
---@return bench.Map
function Map.load(path, usage)
    local source = readTmx(path)
    local image = love.graphics.newImage(source.tileset)
    local map = setmetatable({ chunks = source.side / CHUNK, quads = {}, layers = {} }, Map)
    local columns = image:getWidth() / TILE
    for id = 0, columns * image:getHeight() / TILE - 1 do
        map.quads[id + 1] = love.graphics.newQuad(id % columns * TILE, floor(id / columns) * TILE, TILE, TILE, image)
    end
    for layer = 0, source.layers - 1 do
        local batches = {}
        for chunk = 0, map.chunks * map.chunks - 1 do
            local batch = love.graphics.newSpriteBatch(image, CHUNK * CHUNK, usage)
            fill(batch, map.quads, source, layer, chunk % map.chunks * CHUNK, floor(chunk / map.chunks) * CHUNK)
            batches[chunk + 1] = batch
        end
        map.layers[layer + 1] = batches
    end
    return map
end

---The ground is full, so a cell's place in its batch is known.
function Map:setGround(x, y, gid)
    local batch = self.layers[1][floor(y / CHUNK) * self.chunks + floor(x / CHUNK) + 1]
    batch:set(y % CHUNK * CHUNK + x % CHUNK + 1, self.quads[gid], x * TILE, y * TILE)
end

function Map:span(centre, pixels)
    local side = CHUNK * TILE
    return max(floor((centre - pixels / 2) / side), 0), min(floor((centre + pixels / 2) / side), self.chunks - 1)
end

function Map:draw(x, y, zoom)
    local left, right = self:span(x, bench.WIDTH / zoom)
    local top, bottom = self:span(y, bench.HEIGHT / zoom)
    for index, batches in ipairs(self.layers) do
        love.graphics.setBlendMode(index == 1 and "replace" or "alpha") -- the ground is opaque
        for row = top, bottom do
            for column = left, right do
                love.graphics.draw(batches[row * self.chunks + column + 1])
            end
        end
    end
end

return Map
