-- Runs one case on both sides in turn, and prints the best round of each in nanoseconds an entity.
-- usage: luajit compare.lua CASE SIZE
local name, size = arg[1], arg[2]
local count = tonumber((size:gsub("k$", "000")))
local ROUNDS, ENTITIES_A_ROUND = 15, 100000

if name == "interpreted" then
    jit.off()
end

local ffi = require("ffi")
ffi.cdef("int clock_gettime(int clock, long *time);")
local now = ffi.new("long[2]")

---@return number # the processor time of this process
local function nanoseconds()
    ffi.C.clock_gettime(2, now)
    return tonumber(now[0]) * 1e9 + tonumber(now[1])
end

---Only `run` is timed, with the garbage collection that it causes.
---@class Case
---@field before? fun(count: integer)
---@field run fun(count: integer)
---@field after fun(): number cleans up, and gives a sum of what was computed

---@param case Case
---@return number nanoseconds
---@return number sum
local function round(case)
    local repeats, spent, sum = name == "interpreted" and 1 or math.ceil(ENTITIES_A_ROUND / count), 0, 0
    collectgarbage()
    for _ = 1, repeats do
        if case.before then
            case.before(count)
        end
        local start = nanoseconds()
        case.run(count)
        spent = spent + nanoseconds() - start
        sum = case.after()
    end
    return spent / repeats / count, sum
end

local ours, peer = require("with_tecs")[name], require("with_evolved")[name]
local ourBest, peerBest = math.huge, math.huge
for _ = 1, ROUNDS do
    local ourTime, ourSum = round(ours)
    local peerTime, peerSum = round(peer)
    assert(ourSum == peerSum, ("lua.%s: the sums differ: %.17g and %.17g"):format(name, ourSum, peerSum))
    ourBest, peerBest = math.min(ourBest, ourTime), math.min(peerBest, peerTime)
end
print(("lua.%s\t%s\t%.2f\t%.2f\tevolved\t%.2f"):format(name, size, ourBest, peerBest, peerBest / ourBest))
