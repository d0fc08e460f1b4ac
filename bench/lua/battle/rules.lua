-- The rules of the Lua battle, a smaller one than that of bench/game. All its numbers are whole, so the sides agree
-- whether they store floats or doubles.
--
-- Each unit has a seat, and when it dies a new one of the same kind takes that. Arrows and soldiers have a place, a
-- sprite, a velocity, a life and a target; soldiers also have health and a weapon. The systems of a frame, in order:
--
--     seek       turns towards the target, found by its id, and picks another if it is gone
--     move
--     attack     wounds the target by its id, and may set it burning
--     burn
--     age        despawns about 2% of all units
--     reinforce  fills their seats
local rules = { RELOAD_FRAMES = 20, BURN_FRAMES = 8, FULL_HEALTH = 100 }

---@param seat integer
---@param frame integer
---@return integer # from 0 to 65535
local function roll(seat, frame)
    local bits = bit.tobit((seat * 65536 + frame) * 1664525)
    return (bit.rshift(bit.bxor(bits, bit.rshift(bits, 15)) * 739997, 16))
end

---@param seat integer
---@return boolean
function rules.isSoldier(seat)
    return seat % 2 == 1
end

---A life is 50 frames on average. The first units are at all stages of theirs.
---@param seat integer
---@param frame integer
---@return integer x far from the camera
---@return integer y
---@return integer frames to live
---@return integer wait until its first attack
function rules.recruit(seat, frame)
    local bits = roll(seat, frame)
    return 10000 + bits % 4093, 10000 + bits % 4001, bits % 63 + (frame > 0 and 19 or 1), bits % 16 + 1
end

---@param seat integer
---@param frame integer
---@return integer # the seat of a soldier
function rules.target(seat, frame)
    return roll(seat, frame + 1) % (rules.seats / 2) * 2 + 1
end

---@param distance number
---@return number
function rules.speed(distance)
    return math.max(-2, math.min(2, distance))
end

---@param seat integer
---@return boolean
function rules.ignites(seat)
    return seat % 3 == 0
end

---@param spawnUnit fun(seat: integer)
---@param frame function
---@return fun(seats: integer) # at its first call, fills the seats and plays until most units have been replaced
function rules.starter(spawnUnit, frame)
    local started = false
    return function(seats)
        if started then
            return
        end
        started, rules.seats = true, seats
        for seat = 1, seats do
            spawnUnit(seat)
        end
        for _ = 1, 50 do
            frame()
        end
        jit.flush() -- what was compiled for the first frame, in which no unit has a target, does not suit the rest
    end
end

return rules
