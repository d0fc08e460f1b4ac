-- Tweens in flux, of plain tables.
local flux = require("flux")
local timing = require("timing")

local group, places

local function make(count)
    group, places = flux.group(), {}
    for index = 1, count do
        places[index] = { x = 0, y = 0 }
    end
end

local function start(count)
    for index = 1, count do
        group:to(places[index], 2, { x = index % 512, y = 64 }):ease("quadout")
    end
    group:update(0.25)
end

local function sum()
    local total = 0
    for _, place in ipairs(places) do
        total = total + place.x + place.y
    end
    return total
end

return {
    tweens = {
        before = make,
        run = function(count)
            start(count)
            group:update(0.25)
            timing.start()
            group:update(0.25)
        end,
        after = sum,
    },
    tweens_start = { before = make, run = start, after = sum },
}
