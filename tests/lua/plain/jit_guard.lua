local harness = require("harness")
local process = require("process")

-- So many tables are live in this loop that Debian 12's LuaJIT picks the two registers that it swaps wrongly.
local CROWDED_LOOP = [[
local function crowded(list, a, b, c, d, e)
    local sum = 0
    for _ = 1, 200 do
        for key, value in pairs(list) do
            b[key] = c
            sum = sum + d.x
            a.x = value
            d[key] = d
            c, e = b, c
            a[key] = c
            d, b = a, d
            a, c = b, a
        end
    end
    return sum
end
local function thing() return { 0, x = 1 } end
print(crowded({ 1 }, thing(), thing(), thing(), thing(), thing()))
]]

harness.test("a pairs loop that LuaJIT compiles wrongly still runs", function()
    harness.equal(process.run(CROWDED_LOOP), "200\n")
end)
