-- Each example in C looks in Wine as it does on Linux.
local driver = require("driver")
local example = require("example")
local suite = require("suite")

local recordings = { glimmer = '--frames 1500 --replay "$SOURCE/tests/glimmer/win.rec"' }

for folder in driver.shell('cd "$SOURCE/examples" && ls */src/main.c ideas/*/src/main.c'):gmatch("(%S+)/src/main") do
    suite.case(folder, function()
        local project = example.copy(folder)
        local run = "tecs run --fast " .. (recordings[folder] or "--frames 30")
        project:run(run .. " --screenshot .linux.png")
        suite.lacks(project:run(run .. " --screenshot .Ωindows.png --target windows"), "departs")
        project:run('"$SAME_PICTURE" .linux.png .Ωindows.png')
    end)
end

suite.finish()
