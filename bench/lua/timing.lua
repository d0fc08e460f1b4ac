-- Times cases in turn, and gives the best round of each in nanoseconds an item.
local ffi = require("ffi")

ffi.cdef("int clock_gettime(int clock, long *time);")
local now = ffi.new("long[2]")

---@return number # the processor time of this process
local function nanoseconds()
    ffi.C.clock_gettime(2, now)
    return tonumber(now[0]) * 1e9 + tonumber(now[1])
end

local timing = {}

local started, stopped = 0, nil

---A case's `run` may call these two, to have only a part of it count.
function timing.start()
    started, stopped = nanoseconds(), nil
end

function timing.stop()
    stopped = stopped or nanoseconds()
end

---Only `run` is timed, with the garbage collection that it causes.
---@class Case
---@field before? fun(count: integer)
---@field run fun(count: integer)
---@field after fun(): number cleans up, and gives a sum of what was computed

---@param case Case
---@param count integer
---@param repeats integer
---@return number nanoseconds
---@return number sum
local function round(case, count, repeats)
    local spent, sum = 0, 0
    collectgarbage()
    for _ = 1, repeats do
        if case.before then
            case.before(count)
        end
        timing.start()
        case.run(count)
        timing.stop()
        spent = spent + stopped - started
        sum = case.after()
    end
    return spent / repeats / count, sum
end

---@param cases Case[] which must all compute the same
---@param count integer
---@param rounds integer
---@param repeats integer in each round
---@return number ...
function timing.compare(cases, count, rounds, repeats)
    local best = {}
    for _ = 1, rounds do
        local first
        for index, case in ipairs(cases) do
            local time, sum = round(case, count, repeats)
            best[index], first = math.min(best[index] or time, time), first or sum
            assert(sum == first, ("the sums differ: %.17g and %.17g"):format(first, sum))
        end
    end
    return unpack(best)
end

return timing
