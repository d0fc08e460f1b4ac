-- What the cases share: the twin of ../bench.h.
local ffi = require("ffi")

ffi.cdef("void *SDL_GL_GetProcAddress(const char *name);")
local glFinish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))

local bench = { WIDTH = 1280, HEIGHT = 720, TILE = 16, OPAQUE_TILES = 128, now = love.timer.getTime }

---The method is "batches" for SpriteBatches, "custom" for a shader or a Mesh of one's own, or "tecs" for our side.
bench.case, bench.sizeName, bench.size, bench.method = unpack(love.arg.parseGameArguments(arg))

bench.screen = love.graphics.newCanvas(bench.WIDTH, bench.HEIGHT)

local seed = 1

---@param limit integer
---@return integer
function bench.randomBelow(limit)
    seed = seed * 16807 % 2147483647
    return seed % limit
end

---@param path string in the current folder, which love.filesystem does not reach
---@return string
function bench.readFile(path)
    local file = assert(io.open(path, "rb"))
    local size = file:seek("end")
    file:seek("set")
    local bytes = file:read(size)
    file:close()
    return bytes
end

---@param path string
---@return love.ImageData
function bench.readImage(path)
    return love.image.newImageData(love.filesystem.newFileData(bench.readFile(path), path))
end

---Clears a target, and centres the view on a point.
function bench.beginFrame(target, x, y, zoom)
    love.graphics.setCanvas(target)
    love.graphics.clear(0, 0, 0, 1)
    love.graphics.origin()
    love.graphics.translate(bench.WIDTH / 2, bench.HEIGHT / 2)
    love.graphics.scale(zoom)
    love.graphics.translate(-x, -y)
end

---Waits for the GPU.
---@param started number
---@return number seconds
function bench.finishFrame(started)
    love.graphics.setCanvas()
    glFinish()
    return bench.now() - started
end

---@return string # the last frame, as RGBA
function bench.picture()
    return bench.screen:newImageData():getString()
end

return bench
