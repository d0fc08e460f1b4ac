-- The larger examples look as they do in pictures/. ideas.lua does the same for the short ones.
local example = require("example")
local run = require("platformer_run")
local suite = require("suite")

local function play(folder, options, reference)
    local project = example.copy(folder)
    local output, status = project:shell("XDG_DATA_HOME=$PWD/.data tecs run --fast --screenshot .png " .. options)
    assert(status == 0, output)
    example.checkPicture(project, reference)
end

suite.case("the town in C", function()
    play("demo", "--frames 30", "town")
end)

suite.case("the town in Lua", function()
    play("demo-lua", "--frames 30", "town")
end)

suite.case("Glimmer's package, in the middle of its recorded run and at the end", function()
    local project = example.copy("glimmer")
    project:run("tecs package && rm -r assets")
    local replay = 'TECS_HEADLESS=1 TECS_FAST=1 TECS_SCREENSHOT=.png TECS_REPLAY="$SOURCE/tests/glimmer/win.rec" '
        .. 'dist/*/"${PWD##*/}"'
    suite.equal(project:run("TECS_FRAMES=1500 " .. replay), "")
    example.checkPicture(project, "glimmer")
    suite.equal(project:run(replay), "")
    example.checkPicture(project, "glimmer_won")
end)

suite.case("the platformer, with an acorn just taken from the ferry", function()
    local project = example.copy("platformer")
    example.replay(project, run.recording(run.begin .. run.toTheFerry .. "8"))
    example.checkPicture(project, "platformer")
end)

suite.finish()
