-- Lua projects through the real command, and in LÖVE as players get them.
local harness = require("harness")
local test, equal = harness.test, harness.equal

-- LÖVE and the graphics driver do not free all that they allocate.
local SETTINGS = 'export SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null ASAN_OPTIONS=detect_leaks=0 XDG_DATA_HOME="$PWD"'

-- Gives what the script printed, and then its exit status.
local function shell(script)
    local process = assert(io.popen(("unset LUA_PATH; %s; (%s) 2>&1; echo $?"):format(SETTINGS, script)))
    local output = process:read("*a")
    process:close()
    return output
end

local function read(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

local function project(name, main)
    equal(shell(("rm -rf %s && mkdir %s"):format(name, name)), "0\n")
    local file = assert(io.open(name .. "/main.lua", "w"))
    file:write('local tecs, tecs2d = require("tecs"), require("tecs2d")\n', main)
    file:close()
end

test("a new project shows the same from `tecs run`, from another folder, and packaged", function()
    equal(shell('rm -rf "my gärden" && "$TECS" new "my gärden" --lang lua >/dev/null'), "0\n")
    equal(shell('"$TECS" run "my gärden" --headless --frames 3 --screenshot run.png'), "0\n")
    local love = 'here=$PWD; cd /; TECS_FRAMES=3 TECS_SCREENSHOT="$here/%s" love "$here/my gärden/%s"'
    equal(shell(love:format("built.png", "build")), "0\n")
    equal(shell('"$TECS" package "my gärden" >/dev/null'), "0\n")
    equal(shell(love:format("packaged.png", "dist/my gärden.love")), "0\n")
    assert(#read("run.png") > 5000, "more than a plain colour")
    assert(read("built.png") == read("run.png") and read("packaged.png") == read("run.png"))
end)

test("the game's exit code is the command's", function()
    project("quits", "love.run = tecs2d.run({ game = function() tecs2d.quit(5) end })")
    equal(shell('"$TECS" run quits --headless --frames 1'), "5\n")
end)

test("a game without LÖVE's window and graphics, such as a server", function()
    project("server", "function love.update() tecs2d.quit(6) end love.run = tecs2d.run({ game = function() end })")
    local conf = "function love.conf(t) t.modules.window, t.modules.graphics = false, false end"
    equal(shell(("echo '%s' >server/conf.lua && \"$TECS\" run server --headless"):format(conf)), "6\n")
end)

test("a game asks LÖVE 12 for OpenGL, and says so if it gets another renderer", function()
    project("twelve", [[
        print(love._getDefaultRenderers()[1])
        function love.graphics.getRendererInfo() return "Vulkan" end
        love.run = tecs2d.run({ game = function() end })]])
    local output = shell('"$TECS" run twelve --headless --frames 1')
    assert(output:find("opengl\n") and output:find("\n1\n$"), output)
    assert(output:find("Tecs draws with OpenGL, but LÖVE has chosen Vulkan", 1, true), output)
    equal(shell('"$TECS" build twelve >/dev/null && grep -c opengl twelve/build/conf.lua'), "1\n0\n")
    equal(shell('echo >twelve/main.lua && "$TECS" build twelve >/dev/null && ls twelve/build/*.lua'),
        "twelve/build/main.lua\n0\n")
end)

test("a mistake ends a run without a window, and names the line", function()
    project("fails", "love.run = tecs2d.run({ game = function(world)\n world:spawn(nil) end })")
    local output = shell('"$TECS" run fails --headless --frames 1')
    assert(output:find("main.lua:3: world:spawn: argument 1 must be", 1, true) and output:find("\n1\n$"), output)
end)

test("a replay has the events and the random numbers of its recording", function()
    local main = [[
        local input, frame = require("tecs2d.input"), 0
        function love.keypressed(key) print(frame, key, love.math.random(1e9)) end
        function love.update()
            frame = frame + 1
            love.event.push("keypressed", os.getenv("KEY"), "a", frame > 1)
            return frame == 3 and tecs2d.quit(input.isKeyDown("x") and 2 or 3)
        end
        love.run = tecs2d.run({ game = function() end })
    ]]
    project("taped", main)
    local recorded = shell('KEY=x "$TECS" run taped --headless --record tape')
    assert(recorded:find("^1\tx\t%d+\n2\tx\t%d+\n2\n$"), recorded)
    equal(shell('KEY=y "$TECS" run taped --headless --replay tape'), recorded)
    equal(shell('KEY=y "$TECS" run taped --fast --replay tape'), recorded)
end)

test("a replay has the saves that its recording had, and leaves the player's alone", function()
    local main = [[
        local count = (love.filesystem.read("slots/one") or 0) + 1
        love.filesystem.createDirectory("slots")
        love.filesystem.write("slots/one", tostring(count))
        function love.load()
            print(count, (love.filesystem.read("slots/one")))
            tecs2d.quit()
        end
        love.run = tecs2d.run({ game = function() end })
    ]]
    project("saving", main)
    equal(shell('rm -rf love/saving*; "$TECS" run saving --headless --record empty.rec'), "1\t1\n0\n")
    equal(shell('"$TECS" run saving --headless --record saving.rec'), "2\t2\n0\n")
    local replays = 'for name in empty saving saving; do "$TECS" run saving --fast --replay $name.rec; done'
    equal(shell(replays), "1\t1\n2\t2\n2\t2\n0\n")
    equal(shell('"$TECS" run saving --headless'), "3\t3\n0\n")
end)

test("a replay names the frame and the table component in which it departs", function()
    local main = [[
        local Bag = tecs.newComponent({ name = "Bag", fields = { "items", "use" } })
        local Cache = tecs.newComponent({ name = "Cache", fields = { "time" }, transient = true })
        love.run = tecs2d.run({ game = function(world)
            local bag, frame = Bag({ rope = 1, lamp = 2, [{}] = 3 }, print), 0
            world:spawn(bag, Cache(os.getenv("LUCK")))
            world:addSystem({ phase = tecs.phases.Update, run = function()
                frame = frame + 1
                bag.items.rope = frame == 7 and os.getenv("LUCK") == "bad" and 0 or math.random(9)
            end })
        end })
    ]]
    project("departs", main)
    equal(shell('LUCK=good "$TECS" run departs --headless --frames 12 --record departs.rec'), "0\n")
    equal(shell('LUCK=fair "$TECS" run departs --fast --replay departs.rec'), "0\n")
    local output = shell('LUCK=bad "$TECS" run departs --fast --replay departs.rec')
    assert(output:find("frame 7%D") and output:find("Bag, math.random", 1, true), output)
end)

test("a save holds the random generators, in a new process too", function()
    local main = [[
        local Dice = tecs.newComponent({ name = "Dice", fields = { "generator" } })
        local function roll(_, world)
            local generator = world:get(world:byKey("dice"), Dice).generator
            print(math.random(1e9), love.math.random(1e9), generator:random(1e9), generator:getSeed())
            print(love.math.randomNormal())
            tecs2d.quit()
        end
        love.run = tecs2d.run({ game = function(world)
            world:addSystem({ phase = tecs.phases.Update, run = roll })
            if os.getenv("LOAD") then
                return world:loadSnapshot({ path = "slot" })
            end
            local generator = love.math.newRandomGenerator(5)
            math.randomseed(generator:random(1e9) + math.floor(love.math.randomNormal(1e6)))
            world:spawn(tecs.ecs.Key("dice"), Dice(generator))
            world:saveSnapshot({ path = "slot" })
        end })
    ]]
    project("dice", main)
    local rolled = shell('"$TECS" run dice --headless')
    assert(rolled:find("^%d+\t%d+\t%d+\t5\t0\n%S+\n0\n$"), rolled)
    equal(shell('LOAD=1 "$TECS" run dice --headless'), rolled)
end)

test("touching the stamp file restarts LÖVE with the world", function()
    local main = [[
        local Runs = tecs.newComponent({ name = "Runs", fields = { "count" } })
        local function start(_, world)
            local runs = world:get(world:byKey("runs") or world:spawn(tecs.ecs.Key("runs"), Runs(0)), Runs)
            runs.count = runs.count + 1
            print(runs.count)
            if runs.count == 3 then
                return tecs2d.quit()
            end
            local stamp = assert(io.open(love.filesystem.getSource() .. "/.tecs-reload-stamp", "w"))
            stamp:write(("x"):rep(runs.count))
            stamp:close()
        end
        love.run = tecs2d.run({
            hotReload = { enabled = true },
            game = function(world) world:addSystem({ phase = tecs.phases.PostStartup, run = start }) end,
        })
    ]]
    project("stamped", main)
    equal(shell('timeout 120 "$TECS" run stamped --headless'), "1\n2\n3\n0\n")
end)
