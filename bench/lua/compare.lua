-- Runs one case beside evolved.lua, or beside its limit, and prints its row.
-- usage: luajit compare.lua CASE SIZE [evolved]
local name, size, peer = arg[1], arg[2], arg[3]
local count = tonumber((size:gsub("k$", "000")))
local time = require("timing")

if name == "interpreted" then
    jit.off()
end

local ours, theirs
if peer then
    local cases = { require("with_tecs")[name], require("with_evolved")[name] }
    ours, theirs = time(cases, count, 15, name == "interpreted" and 1 or math.ceil(100000 / count))
else
    local case, limit, limitName = require("without_peer")[name]()
    peer, ours, theirs = limitName, time({ case, limit }, count, 3, math.ceil(20000 / count))
end
local rest = theirs and ("%.2f\t%s\t%.2f"):format(theirs, peer, theirs / ours) or "-\t-\t-"
print(("lua.%s\t%s\t%.2f\t%s"):format(name, size, ours, rest))
