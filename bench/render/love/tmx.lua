-- Reads the maps of ../maps.c: square, with one tileset, and with layers in CSV.
local bench = require("bench")
local ffi = require("ffi")

---@class bench.Tmx
---@field side integer in tiles
---@field tileset love.ImageData
---@field layers integer
---@field ids love.ImageData a pixel for each cell, and a channel of 16 bits for each layer
---@field cells table those channels

local ZERO, NINE = ("09"):byte(1, 2)

---@return integer # the position after the last number
local function readLayer(bytes, at, cells, layer, count)
    for cell = 0, count - 1 do
        while bytes[at] < ZERO do
            at = at + 1
        end
        local gid = 0
        while bytes[at] >= ZERO and bytes[at] <= NINE do
            gid, at = gid * 10 + bytes[at] - ZERO, at + 1
        end
        cells[cell * 4 + layer] = gid
    end
    return at
end

---@param path string
---@return bench.Tmx
return function(path)
    local text = bench.readFile(path)
    local side = tonumber(text:match(' width="(%d+)"')) --[[@as integer]]
    local ids = love.image.newImageData(side, side, "rgba16")
    local map = { side = side, ids = ids, cells = ffi.cast("uint16_t *", ids:getFFIPointer()), layers = 0 }
    map.tileset = bench.readImage(text:match('<image source="(.-)"'))
    local bytes = ffi.cast("const uint8_t *", text)
    local _, at = text:find('"csv">', 1, true)
    while at do
        at = readLayer(bytes, at, map.cells, map.layers, side * side)
        map.layers = map.layers + 1
        _, at = text:find('"csv">', at, true)
    end
    return map
end
