-- After a change to the level or to how the squirrel moves, record the run anew:
--     tecs run examples/platformer --record tests/examples/platformer.rec
local driver = require("driver")
local example = require("example")
local suite = require("suite")

local recording, WON = driver.read("platformer.rec"), "Home with 13 of 13 acorns in 18.2 s\n"

suite.case("the recorded run wins with every acorn", function()
    suite.equal(example.replay(example.copy("platformer"), recording), WON)
end)

-- In place of the Escape at its end, the run goes on from the Space that left the title; see src/app/tape.c.
suite.case("playing again starts from the very beginning", function()
    local press, release = "\1space\0space\0\0", "\2space\0space\0"
    local begun, ended = recording:find(release, 1, true), recording:find("\1escape", 1, true)
    local twice = recording:sub(1, ended - 1) .. press .. recording:sub(begun)
    suite.equal(example.replay(example.copy("platformer"), twice), WON .. WON)
end)

suite.finish()
