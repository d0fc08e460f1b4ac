-- The Lua battle in evolved.lua at its quickest: a fragment for each number, in plain columns, and only what the battle
-- uses of a transform and a sprite. Changes are deferred only inside a loop over a query.
local evolved = require("evolved")
local rules = require("battle.rules")

local X, Y, IMAGE, DX, DY, SEAT, FRAMES, TARGET, HEALTH, WAIT, BURNING = evolved.id(11)

local units = evolved.builder():include(X, Y, DX, DY, SEAT, FRAMES):build()
local armed = evolved.builder():include(WAIT, TARGET, SEAT):build()
local burning = evolved.builder():include(BURNING, HEALTH):build()
local roster, vacant, frame = {}, {}, 0

local arrow = { [IMAGE] = 1, [DX] = 0, [DY] = 0, [TARGET] = 0 }
local soldier = { [IMAGE] = 1, [DX] = 0, [DY] = 0, [TARGET] = 0, [HEALTH] = rules.FULL_HEALTH }

local function spawnUnit(seat)
    local x, y, frames, wait = rules.recruit(seat, frame)
    local unit = rules.isSoldier(seat) and soldier or arrow
    unit[X], unit[Y], unit[SEAT], unit[FRAMES], soldier[WAIT] = x, y, seat, frames, wait
    roster[seat] = evolved.spawn(unit)
end

local function seek()
    for chunk, _, count in evolved.execute(units) do
        local targets, dxs, dys, xs, ys, seats = chunk:components(TARGET, DX, DY, X, Y, SEAT)
        for row = 1, count do
            local x, y = evolved.get(targets[row], X, Y)
            if not x then
                targets[row] = roster[rules.target(seats[row], frame)]
                x, y = evolved.get(targets[row], X, Y)
            end
            dxs[row], dys[row] = rules.speed(x - xs[row]), rules.speed(y - ys[row])
        end
    end
end

local function move()
    for chunk, _, count in evolved.execute(units) do
        local xs, ys, dxs, dys = chunk:components(X, Y, DX, DY)
        for row = 1, count do
            xs[row], ys[row] = xs[row] + dxs[row], ys[row] + dys[row]
        end
    end
end

-- A deferred `set` would lose all but the last of a frame's wounds, so those are written in place.
local function attack()
    for chunk, _, count in evolved.execute(armed) do
        local waits, targets, seats = chunk:components(WAIT, TARGET, SEAT)
        for row = 1, count do
            waits[row] = waits[row] - 1
            if waits[row] == 0 then
                waits[row] = rules.RELOAD_FRAMES
                local home, place = evolved.locate(targets[row])
                local healths = home:components(HEALTH)
                healths[place] = healths[place] - 10
                if rules.ignites(seats[row]) then
                    evolved.set(targets[row], BURNING, rules.BURN_FRAMES)
                end
            end
        end
    end
end

local function burn()
    for chunk, entities, count in evolved.execute(burning) do
        local fires, healths = chunk:components(BURNING, HEALTH)
        for row = 1, count do
            healths[row], fires[row] = healths[row] - 1, fires[row] - 1
            if fires[row] == 0 then
                evolved.remove(entities[row], BURNING)
            end
        end
    end
end

local function age()
    for chunk, entities, count in evolved.execute(units) do
        local frames, seats = chunk:components(FRAMES, SEAT)
        for row = 1, count do
            frames[row] = frames[row] - 1
            if frames[row] == 0 then
                vacant[#vacant + 1] = seats[row]
                evolved.destroy(entities[row])
            end
        end
    end
end

local function reinforce()
    frame = frame + 1
    for index = #vacant, 1, -1 do
        spawnUnit(vacant[index])
        vacant[index] = nil
    end
end

local LOOPS = { seek, move, attack, burn, age }

local function playFrame()
    for _, loop in ipairs(LOOPS) do
        evolved.defer()
        loop()
        evolved.commit()
    end
    reinforce()
end

local function digest()
    local sum = 0
    for chunk, _, count in evolved.execute(units) do
        local xs, ys, dxs, frames, seats, healths = chunk:components(X, Y, DX, FRAMES, SEAT, HEALTH)
        for row = 1, count do
            sum = sum + seats[row] * (xs[row] + 3 * ys[row] + 5 * dxs[row] + 7 * frames[row] + 11 * (healths[row] or 0))
        end
    end
    return sum
end

local volley = { [X] = 0, [Y] = 10000, [IMAGE] = 1, [DX] = 2, [DY] = 1, [SEAT] = 0, [FRAMES] = 50, [TARGET] = 0 }

local function fillVolley(chunk, first, last)
    local xs, seats = chunk:components(X, SEAT)
    for row = first, last do
        xs[row], seats[row] = 10000 + row, row - first + 1
    end
end

local function spawnVolley(count)
    evolved.multi_spawn(count, volley, fillVolley)
end

local function digestAndClear()
    local sum = digest()
    evolved.batch_destroy(units)
    return sum
end

return {
    lua_frame = { before = rules.starter(spawnUnit, playFrame), run = playFrame, after = digest },
    lua_batch = { run = spawnVolley, after = digestAndClear },
}
