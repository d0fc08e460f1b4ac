-- The twins of ../sprites.c.
local bench = require("bench")
local movers = require("movers")
local quads = require("quads")

local WIDTH, HEIGHT, KEYS_PER_PIXEL, random = bench.WIDTH, bench.HEIGHT, movers.KEYS_PER_PIXEL, bench.randomBelow
local SPRITE, WORLD_SCREENS = 8, 10
local band = require("bit").band

local sprites = {}

---@return table entries
---@return fun(count: integer) refill from the first so many entries
---@return fun(x: number, y: number, started: number): number show
local function newDrawing(all, capacity)
    local entries, sort = movers.newOrder(capacity)
    local batch = quads.new(love.graphics.newImage(quads.readAtlas(SPRITE)), capacity)
    local set = batch.set
    local function refill(count)
        sort(count)
        for n = 0, count - 1 do
            local i = entries[n].index
            set(n, band(i, quads.IMAGES - 1), all[i].x, all[i].y)
        end
        batch.upload(count)
    end
    local function show(x, y, started)
        bench.beginFrame(bench.screen, x, y, 1)
        love.graphics.setBlendMode("alpha", "premultiplied")
        love.graphics.draw(batch.drawable)
        return bench.finishFrame(started)
    end
    return entries, refill, show
end

local function allMoving(count, processorOnly)
    local all = movers.new(count, 1)
    local entries, refill, show = newDrawing(all, count)
    return function()
        local started = bench.now()
        for i = 0, count - 1 do
            local sprite = all[i]
            movers.move(sprite, sprite.speedX, sprite.speedY)
            entries[i].key, entries[i].index = sprite.y * KEYS_PER_PIXEL, i
        end
        refill(count)
        local prepared = bench.now() - started
        local whole = show(WIDTH / 2, HEIGHT / 2, started)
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
    local all = movers.new(count, WORLD_SCREENS)
    local entries, refill, show = newDrawing(all, count / 50)
    local abs, max = math.abs, math.max
    return function(frame)
        local started = bench.now()
        for _ = 1, count / 100 do
            local sprite = all[random(count)]
            sprite.x, sprite.y = sprite.x + sprite.speedX, sprite.y + sprite.speedY
        end
        local x, y, seen = WIDTH * WORLD_SCREENS / 2 + frame + 1, HEIGHT * WORLD_SCREENS / 2, 0
        for i = 0, count - 1 do
            local sprite = all[i]
            if max(abs(sprite.x - x) - WIDTH / 2, abs(sprite.y - y) - HEIGHT / 2) < SPRITE / 2 then
                entries[seen].key, entries[seen].index = (sprite.y - y + HEIGHT) * KEYS_PER_PIXEL, i
                seen = seen + 1
            end
        end
        refill(seen)
        return show(x, y, started)
    end
end

return sprites
