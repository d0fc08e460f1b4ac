-- Runs one case beside its peer, or beside its limit, and prints its row.
-- usage: love FOLDER CASE SIZE [PEER], in the environment that `compare` sets
local name, size, peer = unpack(love.arg.parseGameArguments(arg))
local group, short = name:match("^(%a+)%.(.*)")
local count = tonumber((size:gsub("k$", "000"))) --[[@as integer]]
local timing = require("timing")

if short == "interpreted" then
    jit.off()
end

---@return number ours
---@return number? theirs
local function measure()
    if peer then
        local sides = ({ game = "battle.", play = "play." })[group] or ""
        local cases = { require(sides .. "with_tecs")[short], require(sides .. "with_" .. peer)[short] }
        return timing.compare(cases, count, 15, short == "interpreted" and 1 or math.ceil(100000 / count))
    end
    local case, limit, limitName = require("without_peer")[short]()
    peer = limitName
    return timing.compare({ case, limit }, count, 3, math.ceil(20000 / count))
end

function love.run()
    local ours, theirs = measure()
    local rest = theirs and ("%.2f\t%s\t%.2f"):format(theirs, peer, theirs / ours) or "-\t-\t-"
    print(("%s\t%s\t%.2f\t%s"):format(name, size, ours, rest))
    return function() return 0 end
end

-- Without a screen to show the error on, the exit code has to tell.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
