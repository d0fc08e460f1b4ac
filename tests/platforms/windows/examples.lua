-- Each example in C looks in Wine as it does on Linux.
local driver = require("driver")
local example = require("example")
local suite = require("suite")

local WIN = '--replay "$SOURCE/tests/glimmer/win.rec"'

for folder in driver.shell('cd "$SOURCE/examples" && ls */src/main.c ideas/*/src/main.c'):gmatch("(%S+)/src/main") do
    suite.case(folder, function()
        local project = example.copy(folder)
        local run = "tecs run --fast " .. (folder == "glimmer" and "--frames 1500 " .. WIN or "--frames 30")
        project:run(run .. " --screenshot .linux.png")
        suite.lacks(project:run(run .. " --screenshot .Ωindows.png --target windows"), "departs")
        project:run('"$SAME_PICTURE" .linux.png .Ωindows.png')

        -- Recorded anew, the run has hashes, so a replay says where it departs from Linux's.
        if folder == "glimmer" then
            project:run("tecs run --fast --record .rec --screenshot .linux.png " .. WIN)
            suite.lacks(project:run("tecs run --fast --replay .rec --screenshot .won.png --target windows"), "tecs:")
            project:run('"$SAME_PICTURE" .linux.png .won.png')
        end
    end)
end

suite.finish()
