-- A full disk or a kill at each point of `new`, `build` and `package`, and two commands at once.
local driver = require("driver")
local suite = require("suite")
local case, equal, holds = suite.case, suite.equal, suite.holds

local preload = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=" .. driver.quote(os.getenv("SHIM"))

-- A checksum for each file that a user sees there. `all` adds what is hidden, but for the build's own folder.
local function look(project, folder, all)
    local files, hidden = {}, all and ".tecs" or ".tecs*"
    local list = ("find %s -name '%s' -prune -o -type f -exec cksum {} + 2>/dev/null"):format(folder, hidden)
    for sum, path in project:shell(list):gmatch("(%d+ %d+) ([^\n]+)") do
        files[path] = sum
    end
    return files
end

local function same(actual, expected)
    for path in pairs(actual) do
        equal(path .. " " .. actual[path], path .. " " .. tostring(expected[path]))
    end
    for path in pairs(expected) do
        assert(actual[path], path .. " is missing")
    end
end

-- `reset` puts `folder` into its old state, from which `command` leads to the new one.
local function interruptEverywhere(project, folder, reset, command)
    project:run(reset)
    local old = look(project, folder)
    project:run(command)
    local new = look(project, folder)
    for _, kind in ipairs({ "full", "kill" }) do
        for step = 1, math.huge do
            local line = ("%s && MISHAP='%d %s' %s %s"):format(reset, step, kind, preload, command)
            local output, status = project:shell(line)
            if not output:find("mishap\n") then
                equal(status, 0)
                assert(step > 4, "the shim has seen next to nothing")
                break
            end
            equal(status, kind == "full" and 1 or 137)
            holds(output:lower(), kind == "full" and "no space left on device" or "")
            for path, sum in pairs(look(project, folder, kind == "full")) do
                local isLedger = path:find("/tecs%-manifest")
                assert(sum == old[path] or sum == new[path] or isLedger, path .. " is torn at step " .. step)
            end
            output = project:shell(command)
            suite.lacks(output, "not as tecs left it")
            same(look(project, folder, true), new)
        end
    end
end

-- Between the two states one file changes, one comes, one goes, and one becomes a folder.
local function twoStates(main, text)
    return suite.project({
        [main] = text,
        [".old/data/changed"] = "old", [".old/data/gone/file"] = "gone", [".old/data/shape"] = "file",
        [".new/data/changed"] = "new", [".new/data/added"] = "added", [".new/data/shape/inner"] = "folder",
    })
end

local function fromOldState(command)
    return ("rm -rf data && cp -R .old/data . && %s && rm -r data && cp -R .new/data ."):format(command)
end

local cMain = "int main(void) { return 0; }"

case("new", function()
    interruptEverywhere(suite.project({ [".keep"] = "" }), "game", "rm -rf game", "tecs new game")
end)

case("a Lua build", function()
    interruptEverywhere(twoStates("main.lua", ""), "build", fromOldState("tecs build"), "tecs build")
    interruptEverywhere(twoStates("main.lua", ""), "build", "rm -rf build", "tecs build")
end)

case("a Lua package", function()
    interruptEverywhere(twoStates("main.lua", ""), "dist", fromOldState("tecs package") .. " && tecs build",
        "tecs package")
end)

case("a C build", function()
    interruptEverywhere(twoStates("src/main.c", cMain), "build", fromOldState("tecs build"), "tecs build")
end)

case("a C package", function()
    interruptEverywhere(twoStates("src/main.c", cMain), "dist", fromOldState("tecs package") .. " && tecs build",
        "tecs package")
end)

case("a full disk leaves the old build and the old package whole", function()
    for main, text in pairs({ ["main.lua"] = "", ["src/main.c"] = cMain }) do
        local game = suite.project({ [main] = text, ["a.txt"] = "old" })
        game:run("tecs package && echo new >a.txt && head -c 2000000 /dev/urandom >z.png")
        local built, packed = look(game, "build", true), look(game, "dist", true)
        holds(game:fail("ulimit -f 1000; tecs build"), "build/z.png: cannot be written")
        same(look(game, "build", true), built)
        holds(game:fail("tecs build; ulimit -f 1000; tecs package"):lower(), "too large")
        same(look(game, "dist", true), packed)
    end
end)

case("a compiler or a linker that is cut short leaves nothing that counts as built", function()
    local game = suite.project({ ["src/main.c"] = cMain, [".cc"] = [[
        for last; do :; done
        case "$last" in $(cat .victim)) echo torn >"$last"; kill -9 $(cat .pid) $$;; esac
        exec cc "$@"]] })
    for code, victim in ipairs({ "*.o", "*.new" }) do
        game:write("src/main.c", (cMain:gsub("0", code)))
        game:write(".victim", victim)
        equal(select(2, game:shell([[CC='sh .cc' sh -c 'echo $$ >.pid; exec tecs build'; exit $?]])), 137)
        game:write(".victim", "none")
        equal(select(2, game:shell("CC='sh .cc' tecs run")), code)
    end
end)

case("commands that start together take turns", function()
    for main, text in pairs({ ["main.lua"] = "", ["src/main.c"] = cMain }) do
        local game = suite.project({ [main] = text, ["a.txt"] = "a",
            ["tecs.ini"] = "[build]\ncommand = mkdir .alone && sleep 0.1 && rmdir .alone" })
        local output = game:run("for verb in build package build package; do tecs $verb || echo failed & done; wait")
        suite.lacks(output, "failed")
        equal(select(2, output:gsub("packaged", "")), 2)
        equal(game:run("tecs build"), "built 0 file(s)\n")
    end
    local place = suite.project({ [".keep"] = "" })
    equal(select(2, place:run("tecs new game & tecs new game --lang lua & wait"):gsub("made a game", "")), 1)
end)

case("tecs dev loses no save and no hook to another command's build", function()
    local game = suite.play({ ["main.lua"] = "enemy = require('enemy'); function love.update() assert(enemy.n < 3) end",
        ["enemy.lua"] = "return { n = 1 }" })
    driver.signal(game.pid, "STOP")
    game:save("enemy.lua", "return { n = 2 }")
    game:run("tecs build")
    driver.signal(game.pid, "CONT")
    game:expect("reloaded enemy")
    equal(game:ask("enemy.n"), "2")

    game:reload("enemy", "return { n = 3 }")
    game:expect("paused")
    game:run("tecs build")
    game:ask("love.keyboard.isDown = function() return true end") -- F9
    game:expect("dev: started")
    equal(game:ask("package.loaded.tecsdev"), "true")
end)

suite.finish()
