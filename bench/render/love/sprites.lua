-- The twins of ../sprites.c: structs in one FFI array, drawn by one SpriteBatch over an atlas.
local bench = require("bench")
local ffi = require("ffi")

local WIDTH, HEIGHT, random = bench.WIDTH, bench.HEIGHT, bench.randomBelow
local SPRITE, IMAGES, STEPS_PER_PIXEL, WORLD_SCREENS = 8, 8, 64, 10
local HALF = SPRITE / 2

-- table.sort is quickest on plain numbers, so a key holds a sprite's y above its index.
local INDICES = 2 ^ 20
local KEYS_PER_PIXEL = INDICES * STEPS_PER_PIXEL * 2

local sprites = {}

local function populate(count, screens)
    local all = ffi.new("struct { float x, y, speedX, speedY; }[?]", count) --[[@as table]]
    for i = 0, count - 1 do
        local sprite = all[i]
        sprite.x = (random(WIDTH * screens * STEPS_PER_PIXEL) + 0.5) / STEPS_PER_PIXEL
        sprite.y = (random(HEIGHT * screens * STEPS_PER_PIXEL) + 0.5) / STEPS_PER_PIXEL
        sprite.speedX = random(4 * STEPS_PER_PIXEL) / STEPS_PER_PIXEL - 2
        sprite.speedY = random(4 * STEPS_PER_PIXEL) / STEPS_PER_PIXEL - 2
    end
    return all
end

local function newBatch(capacity)
    local atlas, quads = love.image.newImageData(SPRITE * IMAGES, SPRITE), {}
    for i = 0, IMAGES - 1 do
        atlas:paste(bench.readImage("sprite" .. i .. ".png"), i * SPRITE, 0, 0, 0, SPRITE, SPRITE)
        quads[i] = love.graphics.newQuad(i * SPRITE, 0, SPRITE, SPRITE, atlas:getDimensions())
    end
    return love.graphics.newSpriteBatch(love.graphics.newImage(atlas), capacity, "stream"), quads
end

local function refill(batch, quads, all, keys)
    table.sort(keys)
    batch:clear()
    for k = 1, #keys do
        local i = keys[k] % INDICES
        batch:add(quads[i % IMAGES], all[i].x - HALF, all[i].y - HALF)
    end
    batch:flush()
end

local function show(batch, x, y, started)
    bench.beginFrame(bench.screen, x, y, 1)
    love.graphics.draw(batch)
    return bench.finishFrame(started)
end

local function wrap(value, limit)
    return value < 0 and value + limit or value >= limit and value - limit or value
end

local function allMoving(count, processorOnly)
    local all, keys = populate(count, 1), {}
    local batch, quads = newBatch(count)
    return function()
        local started = bench.now()
        for i = 0, count - 1 do
            local sprite = all[i]
            sprite.x, sprite.y = wrap(sprite.x + sprite.speedX, WIDTH), wrap(sprite.y + sprite.speedY, HEIGHT)
            keys[i + 1] = sprite.y * KEYS_PER_PIXEL + i
        end
        refill(batch, quads, all, keys)
        local prepared = bench.now() - started
        local whole = show(batch, WIDTH / 2, HEIGHT / 2, started)
        return processorOnly and prepared or whole
    end
end

function sprites.moving(count)
    return allMoving(count, false)
end

function sprites.cpu(count)
    return allMoving(count, true)
end

function sprites.world(count)
    local all, keys, clear = populate(count, WORLD_SCREENS), {}, require("table.clear")
    local batch, quads = newBatch(count / 50)
    local abs, max = math.abs, math.max
    return function(frame)
        local started = bench.now()
        for _ = 1, count / 100 do
            local sprite = all[random(count)]
            sprite.x, sprite.y = sprite.x + sprite.speedX, sprite.y + sprite.speedY
        end
        local x, y, seen = WIDTH * WORLD_SCREENS / 2 + frame + 1, HEIGHT * WORLD_SCREENS / 2, 0
        clear(keys)
        for i = 0, count - 1 do
            local sprite = all[i]
            if max(abs(sprite.x - x) - WIDTH / 2, abs(sprite.y - y) - HEIGHT / 2) < HALF then
                seen = seen + 1
                keys[seen] = sprite.y * KEYS_PER_PIXEL + i
            end
        end
        refill(batch, quads, all, keys)
        return show(batch, x, y, started)
    end
end

return sprites
