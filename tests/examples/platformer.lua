-- After a change to the level or to how the squirrel moves, record the run anew:
--     tecs run examples/platformer --record tests/examples/platformer.rec
local driver = require("driver")
local example = require("example")
local suite = require("suite")

suite.case("the recorded run wins with every acorn", function()
    local output = example.replay(example.copy("platformer"), driver.read("platformer.rec"))
    suite.equal(output, "Home with 13 of 13 acorns in 18.2 s\n")
end)

suite.finish()
