-- Moving things as structs in one FFI array, and a radix sort for their order.
local bench = require("bench")
local bit = require("bit")
local ffi = require("ffi")

local WIDTH, HEIGHT, random = bench.WIDTH, bench.HEIGHT, bench.randomBelow
local STEPS_PER_PIXEL, DIGIT = 64, 9
local band, rshift = bit.band, bit.rshift

local movers = { KEYS_PER_PIXEL = STEPS_PER_PIXEL * 2 }

---The twin of spawn_mover in ../sprites.c.
---@return table # counted from 0
function movers.new(count, screens)
    local all = ffi.new("struct { float x, y, speedX, speedY; }[?]", count) --[[@as table]]
    for i = 0, count - 1 do
        local mover = all[i]
        mover.x = (random(WIDTH * screens * STEPS_PER_PIXEL) + 0.5) / STEPS_PER_PIXEL
        mover.y = (random(HEIGHT * screens * STEPS_PER_PIXEL) + 0.5) / STEPS_PER_PIXEL
        mover.speedX = random(4 * STEPS_PER_PIXEL) / STEPS_PER_PIXEL - 2
        mover.speedY = random(4 * STEPS_PER_PIXEL) / STEPS_PER_PIXEL - 2
    end
    return all
end

local function wrap(value, limit)
    return value < 0 and value + limit or value >= limit and value - limit or value
end

function movers.move(at, speedX, speedY)
    at.x, at.y = wrap(at.x + speedX, WIDTH), wrap(at.y + speedY, HEIGHT)
end

local starts = ffi.new("int32_t[?]", 2 ^ DIGIT) --[[@as table]]

local function sortByDigit(from, to, count, shift)
    local mask, start = 2 ^ DIGIT - 1, 0
    ffi.fill(starts, 4 * 2 ^ DIGIT)
    for i = 0, count - 1 do
        local digit = band(rshift(from[i].key, shift), mask)
        starts[digit] = starts[digit] + 1
    end
    for digit = 0, mask do
        starts[digit], start = start, start + starts[digit]
    end
    for i = 0, count - 1 do
        local entry = from[i]
        local digit = band(rshift(entry.key, shift), mask)
        local place = starts[digit]
        starts[digit] = place + 1
        to[place].key, to[place].index = entry.key, entry.index
    end
end

---A key has 18 bits, which hold a y on the screen exactly.
---@return table entries to be filled with a `key` and an `index`
---@return fun(count: integer) sort
function movers.newOrder(capacity)
    local Entries = ffi.typeof("struct { int32_t key, index; }[?]")
    local entries, spare = Entries(capacity), Entries(capacity)
    return entries --[[@as table]], function(count)
        sortByDigit(entries, spare, count, 0)
        sortByDigit(spare, entries, count, DIGIT)
    end
end

return movers
