-- The command itself: its lines, watching, building, and the game's process.
local driver = require("driver")
local suite = require("suite")
local case, equal, holds, lacks = suite.case, suite.equal, suite.holds, suite.lacks

local function returning(value)
    return ("return { get = function() return %q end }"):format(value)
end

local function withEnemy(within)
    within = within or ""
    return { [within .. "main.lua"] = "enemy = require('enemy')", [within .. "enemy.lua"] = returning("a") }
end

local function addProgram(project, path, script)
    project:write(path, "#!/bin/sh\n" .. script .. "\n")
    project:shell("chmod +x " .. driver.quote(path))
end

case("it prints the lines of the manual, and ends with the game", function()
    local game = suite.play(withEnemy("src/"), "src/")
    game:save("src/enemy.lua", returning("b"))
    game:expect("reloaded enemy\n")
    equal(game.log:gsub("<<.->>\n", ""):gsub(":%d+/%x+/\n", ":PORT/TOKEN/\n"), [[
inspector: http://127.0.0.1:PORT/TOKEN/
watching src/**/*
initial build: built 4 file(s)
dev: started love build
changed 1 file(s)
rebuild: rebuilt 1 file(s)
dev: sent reload 2 to the game
[tecs dev] reloaded enemy
]])
    game:ask("love.event.quit(3)")
    equal(game:finish(), 3)
end)

case("every way of saving is seen", function()
    local game = suite.play(withEnemy())
    local function saved(value)
        driver.await(function() return game:ask("enemy.get()") == value end, "the save of " .. value)
    end
    for _, value in ipairs({ "b", "c", "d" }) do -- by rename, of one size, within a second
        game:save("enemy.lua", returning(value))
        saved(value)
    end
    game:write("enemy.lua", returning("e"))
    saved("e")
    assert(os.rename(game:path("enemy.lua"), game:path("enemy.lua~"))) -- as Vim does
    driver.sleep(0.05)
    game:write("enemy.lua", returning("f"))
    saved("f")
    game:write("enemy.lua", "") -- as Sublime Text does
    driver.sleep(0.05)
    game:write("enemy.lua", "\239\187\191" .. returning("é") .. "\r\n")
    saved("é")
    game:write(".old", returning("g"))
    game:shell("touch -d 2001-01-01 .old && mv .old enemy.lua")
    saved("g")
    equal(driver.read(game:path("build/enemy.lua~")), nil)
end)

case("folders come, go and come back", function()
    local game = suite.play({})
    game:shell("mkdir -p deep/er")
    game:save("deep/er/one.lua", returning("a"))
    game:expect("deep/er/one.lua takes effect")
    equal(game:ask("require('deep.er.one').get()"), "a")
    game:shell("rm -r deep && mkdir -p deep/er")
    game:reload("deep/er/one", returning("b"))
    game:reload("deep/er/one", returning("c"))
    equal(game:ask("require('deep.er.one').get()"), "c")
    game:shell("rm -r deep")
    game:expect("deep.er.one has no file any more")
    equal(game:ask("love.filesystem.getInfo('deep')"), "nil")
end)

case("a file that is a link is watched where it really lies", function()
    local game = suite.game({ ["main.lua"] = "enemy = require('enemy')", ["../common/enemy.lua"] = returning("a") })
    game:shell("ln -s ../common/enemy.lua .")
    equal(game:dev():ask("enemy.get()"), "a")
    game:save("../common/enemy.lua", returning("b"))
    game:expect("reloaded enemy")
    equal(game:ask("enemy.get()"), "b")
end)

case("a burst of saves all arrives", function()
    local files = { ["main.lua"] = "for i = 1, 200 do require('m.' .. i) end" }
    for i = 1, 200 do
        files["m/" .. i .. ".lua"] = "return { n = 0 }"
    end
    local game = suite.play(files)
    for i = 1, 200 do
        game:write("m/" .. i .. ".lua", "return { n = 1 }")
    end
    local sum = "local n = 0; for i = 1, 200 do n = n + require('m.' .. i).n end; return n"
    driver.await(function() return game:ask(sum) == "200" end, "all of the saves")
end)

case("among thousands of files, each kind of change is seen, even when events overflow", function()
    local game = suite.game(withEnemy())
    game:run("for a in $(seq 300); do echo more/$a; done | xargs mkdir -p && "
        .. "for a in more/*; do for b in $(seq 10); do echo $a/$b.txt; done; done | xargs touch")
    equal(game:dev():ask("enemy.get()"), "a")
    game:save("more/300/10.txt", "saved")
    game:expect("changed 1 file(s)\nrebuild: rebuilt 1 file(s)")
    game:run("mv more/299 more/moved")
    game:expect("changed 20 file(s)\nrebuild: rebuilt 10 file(s)")

    driver.signal(game.pid, "STOP")
    for number = 1, 9000 do
        game:write(".hidden" .. number % 2, "x")
    end
    game:save("enemy.lua", returning("b"))
    driver.signal(game.pid, "CONT")
    game:expect("reloaded enemy")
end)

case("a game that misses some generations loses nothing", function()
    local game = suite.play({ ["main.lua"] = "a, b = require('a'), require('b')", ["a.lua"] = returning("0"),
        ["b.lua"] = returning("0") })
    local pid = tonumber(game:ask("pid()"))
    driver.signal(pid, "STOP")
    game:save("a.lua", returning("1"))
    game:expect("sent reload 2")
    game:save("b.lua", returning("2"))
    game:match("rebuilt 1 file%(s%)\ndev: ")
    driver.signal(pid, "CONT")
    equal(game:ask("a.get(), b.get()"), "1 2")
end)

case("without watches it polls, and names the limit", function()
    local game = suite.game(withEnemy())
    game:dev(nil, "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=" .. driver.quote(os.getenv("NO_WATCHES")))
    game:expect("fs.inotify.max_user_watches")
    equal(game:ask("enemy.get()"), "a")
    game:reload("enemy", returning("b"))
    game:reload("enemy", returning("c"))
    equal(game:ask("enemy.get()"), "c")
end)

case("a build with errors is shown, and the last good one keeps running", function()
    local game = suite.play(withEnemy("src/"), "src/")
    game:save("src/enemy.lua", "local a = 1\nlocal = 2")
    game:expect("src/enemy.lua:2: '<name>' expected near '='\nrebuild: failed")
    driver.await(function() return game:ask("corner") == "red" end, "the red bar")
    equal(game:ask("enemy.get(), love.filesystem.read('enemy.lua') == " .. ("%q"):format(returning("a"))), "a true")
    game:save("src/enemy.lua", returning("a"))
    game:expect("rebuilt 0 file(s)\ndev: sent reload 2")
    driver.await(function() return game:ask("corner") ~= "red" end, "the red bar to go")
end)

case("a first build that fails waits for a fix", function()
    local game = suite.game({ ["main.lua"] = "enemy = require('enemy')", ["enemy.lua"] = "return {", ["x.lua"] = "?" })
    game:dev():expect("initial build: failed")
    holds(game.passed, "enemy.lua:1: ")
    holds(game.passed, "x.lua:1: ")
    os.remove(game:path("x.lua"))
    game:save("enemy.lua", returning("a"))
    equal(game:ask("enemy.get()"), "a")
end)

case("a library's file for another Lua is only a warning, until the game names it", function()
    local game = suite.project({ ["main.lua"] = "require('lib.pack')", ["lib/pack/init.lua"] = "", ["lib/own.lua"] = "",
        ["lib/pack/5.3/bits.lua"] = "return 1 << 2" })
    local output, status = game:shell("tecs build")
    holds(output, "lib/pack/5.3/bits.lua:1: ")
    equal(status, 0)
    equal(game:shell("tecs build"), "built 0 file(s)\n")
    game:write("lib/own.lua", "return {")
    equal(select(2, game:shell("tecs build")), 1)
    game:write("lib/pack/init.lua", "return {")
    equal(select(2, game:shell("rm -r build && tecs build")), 1)
end)

case("main and conf restart the game, even while a thread runs", function()
    local game = suite.play({ ["main.lua"] = [[
        n = 1
        love.thread.newThread("require('love.timer')\nwhile true do love.timer.sleep(0.01) end"):start()
        function love.quit() print("quitting"); return true end]] })
    game:edit("main.lua", "n = 1", "n = 2")
    game:expect("dev: restarting the game: main.lua changed")
    game:expect("dev: started love build")
    holds(game.log, "quitting")
    equal(game:ask("n"), "2")
    game:edit("conf.lua", "160", "200")
    game:expect("dev: restarting the game: conf.lua changed")
    equal(game:ask("love.graphics.getWidth()"), "200")
end)

case("after a crash the next save starts the game again", function()
    local game = suite.play(withEnemy())
    driver.signal(tonumber(game:ask("pid()")), "KILL")
    game:expect("dev: the game crashed (Killed)")
    game:save("enemy.lua", returning("b"))
    equal(game:ask("enemy.get()"), "b")
    game:save("enemy.lua", "os.exit(4)")
    equal(game:finish(), 4)
end)

case("a game that hangs is restarted", function()
    local game = suite.play(withEnemy())
    game:save("enemy.lua", "while true do end")
    game:expect("dev: the game is not answering")
    game:save("enemy.lua", returning("b"))
    equal(game:ask("enemy.get()"), "b")
end)

case("no process is left behind", function()
    for name, status in pairs({ INT = 130, TERM = 143, KILL = 137 }) do
        local game = suite.play({})
        local pid = game:ask("pid()")
        driver.signal(game.pid, name)
        equal(game:finish(), status)
        driver.await(function() return not driver.isAlive(pid) end, "the game to end")
    end
    local game = suite.game({})
    addProgram(game, ".stubborn", "trap '' TERM; sleep 600 & echo child $!; wait")
    local child = game:dev("--love ./.stubborn"):match("child (%d+)\n")
    driver.signal(game.pid, "INT")
    equal(game:finish(), 130)
    driver.await(function() return not driver.isAlive(child) end, "the stand-in to end")
end)

case("LÖVE is found by --love, TECS_LOVE, PATH and the macOS application, in that order", function()
    local game = suite.game({})
    for name, path in pairs({ option = ".a/love", variable = ".b/love", path = ".c/love",
        application = ".home/Applications/love.app/Contents/MacOS/love" }) do
        addProgram(game, path, 'echo "by ' .. name .. ' ${1##*/}"')
    end
    local function found(before, options)
        return (game:shell(("%s %s dev %s"):format(before, driver.quote(suite.tecs), options or "")))
    end
    holds(found("TECS_LOVE=.b/love PATH=.c HOME=.home", "--love .a/love"), "by option build")
    holds(found("TECS_LOVE=.b/love PATH=.c HOME=.home"), "by variable build")
    holds(found("TECS_LOVE= PATH=.none:.c HOME=.home"), "by path build")
    holds(found("TECS_LOVE= PATH=.none HOME=.home"), "by application build")
    holds(found("", "--love .home/Applications/love.app"), "by application build")
    holds(found("TECS_LOVE= PATH=.none HOME=.none"), "love: not found")
    holds(found("TECS_LOVE=.nothing"), ".nothing: no such program (given by TECS_LOVE)")
    equal(select(2, game:shell("tecs dev --love .nothing")), 1)
    equal(select(2, game:shell("tecs dev --lvoe x")), 2)
end)

case("Teal and other languages go through their compilers", function()
    local game = suite.game({
        ["src/main.lua"] = "enemy, boss = require('enemy'), require('the $boss')",
        ["src/enemy.tl"] = returning("TEAL"),
        ["src/love.d.tl"] = "global record love end",
        ["src/the $boss.tua"] = returning("TUA"),
        ["tecs.ini"] = "[compilers]\ntua = sed s/TUA/tua/",
    }, "src/")
    local output, status = game:shell("tecs build")
    holds(output, 'src/enemy.tl: its compiler "tl" was not found')
    equal(status, 1)
    addProgram(game, ".bin/tl", [[
        while [ "$1" != -o ]; do shift; done
        echo "$3" >>.compiled
        if grep -q BAD "$3"; then echo "$3:1:5: unknown variable: BAD"; exit 1; fi
        sed s/TEAL/teal/ "$3" >"$2"]])
    game:dev(nil, 'PATH="$PWD/.bin:$PATH"')
    equal(game:ask("enemy.get(), boss.get(), love.filesystem.getInfo('enemy.tl')"), "teal tua nil")
    game:save("src/the $boss.tua", returning("TUA 2"))
    game:expect("reloaded the $boss")
    equal(driver.read(game:path(".compiled")), "src/enemy.tl\n")
    game:save("src/love.d.tl", "global record love x: number end")
    game:expect("rebuilt 0 file(s)")
    equal(driver.read(game:path(".compiled")), "src/enemy.tl\nsrc/enemy.tl\n")
    game:save("src/enemy.tl", "BAD")
    game:expect("src/enemy.tl:1:5: unknown variable: BAD\nrebuild: failed")
    game:save("src/enemy.tl", returning("TEAL 2"))
    game:expect("reloaded enemy")
    equal(game:ask("enemy.get(), boss.get()"), "teal 2 tua 2")
    os.remove(game:path("tecs.ini"))
    game:expect("src/the $boss.tua: no compiler is set for .tua")
end)

case("a new Teal game is checked against declarations, with the modules that require an edited one", function()
    local game = suite.project({ ["unused"] = "" })
    -- Stands in for the compiler: main.tl is in error once game.tl has BAD in it, and each file gives the same Lua.
    addProgram(game, ".bin/tl", [[
        case "$*" in *--check*) ;; *) exit 0 ;; esac
        ls build/tecs/editors/teal/tecs2d.d.tl build/tecs/editors/love/love.d.tl tlconfig.lua >/dev/null || exit
        while [ "$1" != -o ]; do shift; done
        if [ "$3" = main.tl ] && grep -q BAD game.tl; then echo "main.tl:5:5: got BAD"; exit 1; fi
        echo "return '$(wc -c <"$3")'" >"$2"]])
    local build = 'PATH="$PWD/.bin:$PATH" tecs build garden'
    game:run("tecs new garden --lang teal && " .. build)
    local good = driver.read(game:path("garden/build/game.lua"))
    equal(game:run(build), "built 0 file(s)\n")
    holds(game:fail("echo BAD >>garden/game.tl && " .. build), "main.tl:5:5: got BAD")
    holds(game:fail(build), "main.tl:5:5: got BAD")
    equal(driver.read(game:path("garden/build/game.lua")), good)
    equal(game:run("sed -i s/BAD/--/ garden/game.tl && " .. build), "built 1 file(s)\n")
end)

case("what a build command writes does not start builds for ever", function()
    local files = withEnemy()
    files["tecs.ini"] = "[build]\ncommand = echo x >>.builds; echo 'return 1' >made.lua"
    local game = suite.play(files)
    game:reload("enemy", returning("b"))
    driver.sleep(0.5)
    assert(#driver.read(game:path(".builds")) <= #("x\n"):rep(5))
end)

case("tecs build never carries the hook", function()
    for _, conf in ipairs({ "\239\187\191" .. suite.conf, false }) do
        local game = suite.game(withEnemy())
        game:write("conf.lua", conf or "")
        if not conf then
            os.remove(game:path("conf.lua"))
        end
        game:write("build/mine.txt", "not the build's")
        equal(game:dev():ask("package.loaded.tecsdev ~= nil"), "true")
        holds(game:shell("tecs build"), "built 0 file(s)")
        equal(game:shell("grep -rli 'tecs.\\?dev' build"), "")
        equal(driver.read(game:path("build/conf.lua")), conf or nil)
        equal(driver.read(game:path("build/main.lua")), driver.read(game:path("main.lua")))
        equal(driver.read(game:path("build/mine.txt")), "not the build's")
        game:reload("enemy", returning("b"))
        lacks(game.log, "restarting")
    end
end)

case("tecs run plays the game without reloading, and gives its status", function()
    local game = suite.project({ ["conf.lua"] = suite.conf, ["main.lua"] = [[
        function love.load(arguments) print(arguments[1], package.loaded.tecsdev); love.event.quit(5) end]] })
    local output, status = game:shell("tecs run --headless -- word")
    holds(output, "word\tnil")
    equal(status, 5)
end)

case("a game without an identity saves under its project's name, not in a folder called build", function()
    local show = "print('in ' .. love.filesystem.getIdentity() .. '.'); os.exit(0)"
    local game = suite.project({ ["conf.lua"] = suite.conf, ["main.lua"] = show })
    local function run(command) return (game:shell("export XDG_DATA_HOME=$PWD/.data; " .. command)) end
    holds(run("tecs dev --headless"), "in Zoë's game.")
    holds(run("tecs run --headless"), "in Zoë's game.")
    game:write("conf.lua", suite.conf:gsub(" end$", "; t.identity = 'own' end") .. "")
    holds(run("tecs dev --headless"), "in own.")
end)

case("tecs run --frames counts the frames of a plain LÖVE game", function()
    local game = suite.project({ ["conf.lua"] = suite.conf, ["main.lua"] = [[
        local frames, time = 0, 0
        function love.update(dt) frames, time = frames + 1, time + dt; assert(frames < 10, "ten") end
        function love.quit() print(("%d in %.2f"):format(frames, time)) end]] })
    local output, status = game:shell("tecs run --headless --frames 6 --screenshot .shot.png")
    holds(output, "6 in 0.10")
    equal(status, 0)
    equal(driver.read(game:path(".shot.png")):sub(2, 4), "PNG")
    output, status = game:shell("tecs run --headless --frames 20")
    holds(output, "main.lua:2: ten")
    equal(status, 1)
    game:shell("tecs build")
    equal(driver.read(game:path("build/conf.lua")), suite.conf)
end)

suite.finish()
