-- A map of three layers as a texture of tile ids, which one shader looks up for all of them.
local bench = require("bench")
local ffi = require("ffi")
local readTmx = require("tmx")

local TILE, BLOCK = bench.TILE, 64 -- edited cells are uploaded in blocks of this side
local floor = math.floor

-- The tileset is padded with a row of empty tiles, so that an empty cell needs no branch.
local SHADER = [[
#pragma language glsl3
uniform Image tiles;
vec4 tile(float id, ivec2 within) {
    int index = int(id * 65535.0 + 15.5);
    return texelFetch(tiles, ivec2(index & 15, index >> 4) * 16 + within, 0);
}
vec4 effect(vec4 color, Image ids, vec2 uv, vec2 pixel) {
    ivec2 at = ivec2(uv * vec2(textureSize(ids, 0) * 16)), within = at & 15;
    vec3 id = texelFetch(ids, at >> 4, 0).rgb;
    vec4 middle = tile(id.g, within), top = tile(id.b, within);
    return vec4(mix(mix(tile(id.r, within).rgb, middle.rgb, middle.a), top.rgb, top.a), 1.0);
}
]]

---@class bench.IdMap
---@field source bench.Tmx
---@field ids love.Image
---@field tiles love.Image
---@field edited table<integer, boolean> by block
local IdMap = {}
IdMap.__index = IdMap

local shader = love.graphics.newShader(SHADER)
local block = love.image.newImageData(BLOCK, BLOCK, "rgba16")
local blockCells = ffi.cast("uint16_t *", block:getFFIPointer())

---@param path string
---@return bench.IdMap
function IdMap.load(path)
    local source = readTmx(path)
    local width, height = source.tileset:getDimensions()
    local padded = love.image.newImageData(width, height + TILE)
    padded:paste(source.tileset, 0, TILE, 0, 0, width, height)
    local newImage = love.graphics.newImage
    return setmetatable({ source = source, ids = newImage(source.ids), tiles = newImage(padded), edited = {} }, IdMap)
end

function IdMap:setGround(x, y, gid)
    local side = self.source.side
    self.source.cells[(y * side + x) * 4] = gid
    self.edited[floor(y / BLOCK) * side + floor(x / BLOCK)] = true
end

function IdMap:uploadEdits()
    local side = self.source.side
    for index in pairs(self.edited) do
        local x, y = index % side * BLOCK, floor(index / side) * BLOCK
        for row = 0, BLOCK - 1 do
            ffi.copy(blockCells + row * BLOCK * 4, self.source.cells + ((y + row) * side + x) * 4, BLOCK * 8)
        end
        self.ids:replacePixels(block, 1, 1, x, y)
        self.edited[index] = nil
    end
end

function IdMap:draw()
    self:uploadEdits()
    shader:send("tiles", self.tiles)
    love.graphics.setShader(shader)
    love.graphics.setBlendMode("replace")
    love.graphics.draw(self.ids, 0, 0, 0, TILE)
end

return IdMap
