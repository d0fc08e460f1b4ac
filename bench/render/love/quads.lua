-- Quads from one atlas of square images in a row, drawn in one call: by a SpriteBatch, or by a Mesh whose vertices are
-- written through the FFI. Colours are premultiplied, so a quad with an alpha of 0 is additive.
local bench = require("bench")
local ffi = require("ffi")

---@class bench.Quads
---@field set fun(n: integer, image: integer, x: number, y: number) quad `n`, from 0, centred there
---@field setTurned fun(n: integer, image: integer, x: number, y: number, angle: number, cos: number, sin: number)
---@field setColor fun(n: integer, r: number, g: number, b: number, a: number) before the quad is set
---@field upload fun(count: integer)
---@field drawable love.Drawable

local function newBatch(atlas, side, capacity)
    local batch, quads, half = love.graphics.newSpriteBatch(atlas, capacity, "stream"), {}, side / 2
    for i = 0, atlas:getWidth() / side - 1 do
        quads[i] = love.graphics.newQuad(i * side, 0, side, side, atlas)
    end
    for _ = 1, capacity do
        batch:add(0, 0)
    end
    return {
        drawable = batch,
        set = function(n, image, x, y)
            batch:set(n + 1, quads[image], x - half, y - half)
        end,
        setTurned = function(n, image, x, y, angle)
            batch:set(n + 1, quads[image], x, y, angle, 1, 1, half, half)
        end,
        setColor = function(_, r, g, b, a)
            batch:setColor(r, g, b, a)
        end,
        upload = function(count)
            batch:setDrawRange(1, count)
            batch:flush()
        end,
    }
end

local function newMesh(atlas, side, capacity, colored)
    local format = { { "VertexPosition", "float", 2 }, { "VertexTexCoord", "float", 2 } }
    format[3] = colored and { "VertexColor", "byte", 4 } or nil
    local Vertex = ffi.typeof(("struct { float x, y, u, v; %s }"):format(colored and "uint32_t color;" or ""))
    local data = love.data.newByteData(capacity * 4 * ffi.sizeof(Vertex))
    local vertices = ffi.cast(ffi.typeof("$ *", Vertex), data:getFFIPointer()) --[[@as table]]
    local mesh, map = love.graphics.newMesh(format, capacity * 4, "triangles", "stream"), {}
    for i = 0, capacity * 6 - 1 do
        map[i + 1] = math.floor(i / 6) * 4 + ({ 1, 2, 3, 3, 2, 4 })[i % 6 + 1]
    end
    mesh:setVertexMap(map)
    mesh:setTexture(atlas)
    for i = 0, capacity * 4 - 1 do
        vertices[i].v = i % 4 < 2 and 0 or 1
    end

    local half, width = side / 2, side / atlas:getWidth()
    local function place(n, image, x, y, cos, sin)
        local a, b, c, d = vertices[n * 4], vertices[n * 4 + 1], vertices[n * 4 + 2], vertices[n * 4 + 3]
        local u, near, far = image * width, (cos - sin) * half, (cos + sin) * half
        a.x, a.y, a.u = x - near, y - far, u
        b.x, b.y, b.u = x + far, y - near, u + width
        c.x, c.y, c.u = x - far, y + near, u
        d.x, d.y, d.u = x + near, y + far, u + width
    end
    return {
        drawable = mesh,
        set = function(n, image, x, y)
            place(n, image, x, y, 1, 0)
        end,
        setTurned = function(n, image, x, y, _, cos, sin)
            place(n, image, x, y, cos, sin)
        end,
        setColor = function(n, r, g, b, a)
            local floor, first = math.floor, vertices + n * 4
            local color = floor(r * 255) + floor(g * 255) * 2 ^ 8 + floor(b * 255) * 2 ^ 16 + floor(a * 255) * 2 ^ 24
            first[0].color, first[1].color, first[2].color, first[3].color = color, color, color, color
        end,
        upload = function(count)
            mesh:setVertices(data, 1, count * 4) ---@diagnostic disable-line: redundant-parameter
            mesh:setDrawRange(1, count * 6)
            mesh:flush()
        end,
    }
end

local quads = { IMAGES = 8 }

---@param side integer
---@return love.ImageData # of the images that ../maps.c has written, premultiplied
function quads.readAtlas(side)
    local atlas = love.image.newImageData(side * quads.IMAGES, side)
    for i = 0, quads.IMAGES - 1 do
        atlas:paste(bench.readImage(("sprite%d_%d.png"):format(side, i)), i * side, 0, 0, 0, side, side)
    end
    atlas:mapPixel(function(_, _, r, g, b, a)
        return r * a, g * a, b * a, a
    end)
    return atlas
end

---@param atlas love.Image
---@param capacity integer
---@param colored? boolean
---@return bench.Quads
function quads.new(atlas, capacity, colored)
    return (bench.method == "batches" and newBatch or newMesh)(atlas, atlas:getHeight(), capacity, colored)
end

return quads
