-- A package is played as a player would, and what it saves and records also opens on Linux.
local driver = require("driver")
local suite = require("suite")

local function counting()
    return suite.project({ ["src/main.c"] = driver.read("game/src/main.c") })
end

-- Starts the game from another folder than its own, and gives its window the keyboard.
local function start(project, program)
    local tecs = project.tecs
    project.tecs = "wine"
    project:start(driver.quote(program))
    project.tecs = tecs
    project:expect("started: 0 ")
    project:run("xdotool search --sync --onlyvisible --name '^Counting$' windowfocus --sync")
    project:expect("focused: ")
end

local function press(project, key, answer)
    project:run("xdotool key " .. key)
    project:expect(answer)
end

suite.case("keys, a save, a restart and a restore", function()
    local project = counting()
    project:run("tecs package --target windows && unzip -q dist/*.zip -d '.Игры 🎮'")
    local folder = project:path(".Игры 🎮/Zoë's game-windows/")

    start(project, folder .. "Zoë's game.exe")
    press(project, "Right", "counted: 1 ")
    press(project, "Right", "counted: 2 ")
    press(project, "s", "/AppData/Roaming/Zoë's game/έξοδος.sav: 2 ")
    press(project, "Right", "counted: 3 ")
    project:run("xdotool key Escape")
    suite.equal(project:finish(), 7)

    start(project, folder .. "Zoë's game.exe")
    press(project, "l", "restored: 2 ")
    press(project, "Right", "counted: 3 ")

    -- The stamp has the game start itself again, with its world.
    project:run("touch " .. driver.quote(folder .. ".tecs-reload-stamp"))
    project:expect("restored: 3 ")
    project:run("xdotool search --sync --onlyvisible --name '^Counting$' windowfocus --sync")
    project:expect("focused: 3 ")
    project:run("xdotool key Escape")
    suite.equal(project:finish(), 7)
end)

suite.case("snapshots and recordings cross between the platforms", function()
    local project = counting()
    local function run(target, options)
        return (project:run(("tecs run --fast --target %s %s"):format(target, options)):gsub("\r", ""))
    end
    local state = assert(run("linux", "--frames 1 -- write .linux"):match("saved(: 3 %S+ Zoë 9\n)"))
    suite.holds(run("windows", "--frames 1 -- write .Ωindows"), "saved" .. state)
    assert(driver.read(project:path(".linux")) == driver.read(project:path(".Ωindows")), "the snapshots differ")
    suite.equal(run("windows", "--frames 1 -- read .linux"), "restored" .. state)
    suite.equal(run("linux", "--frames 1 -- read .Ωindows"), "restored" .. state)

    local said = run("windows", "--frames 200 --record .Ω.rec")
    suite.equal(run("linux", "--replay .Ω.rec"), said)
end)

suite.finish()
