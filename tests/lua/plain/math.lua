local harness = require("harness")
local tecs = require("tecs")

harness.test("each function of tecs.math is the one that its name says", function()
    local expected = { hypot = math.sqrt(0.25 + 9), log2 = -1, pow = 0.125 }
    local count = 0
    for name, call in pairs(tecs.math) do
        assert(math.abs(call(0.5, 3) - (expected[name] or math[name](0.5, 3))) < 1e-15, name)
        count = count + 1
    end
    harness.equal(count, 10)
end)
