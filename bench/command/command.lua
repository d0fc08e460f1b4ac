-- The command's own costs: the median of some runs, in milliseconds. Each has the start of a shell in it.
-- usage: luajit command.lua TECS PREFIX
local driver = require("driver")

local tecs, prefix = arg[1], arg[2]

local SMALL_WINDOW = "function love.conf(t) t.window.width, t.window.height = 320, 180 end"

local function report(case, size, ours, limit, limitName)
    if case:sub(1, #prefix) == prefix then
        local against = limit and ("%.1f\t%s\t%.2f"):format(limit, limitName, limit / ours) or "-\t-\t-"
        print(("%s\t%s\t%.1f\t%s"):format(case, size, ours, against))
    end
end

-- Runs the commands in turn, each after `prepare`, and gives the median time of each.
local function time(game, rounds, prepare, ...)
    local medians = {}
    for round = 1, rounds do
        for index, command in ipairs({ ... }) do
            prepare(round)
            local began = driver.now()
            game:run(command)
            medians[index] = medians[index] or {}
            medians[index][round] = (driver.now() - began) * 1000
        end
    end
    for index, times in ipairs(medians) do
        medians[index] = driver.median(times)
    end
    return unpack(medians)
end

local function nothing() end

local function fresh(game, language)
    game:write(".keep", "")
    game:run("tecs new . --lang " .. language)
end

-- Half of the files are pictures of 20 kB, and half are 4 kB of text: modules in Lua, and data in C.
local function addFiles(game, language, count)
    local noise = {}
    for i = 1, 20000 do
        noise[i] = string.char(math.random(0, 255))
    end
    local picture, extension = table.concat(noise), language == "lua" and "lua" or "txt"
    for i = 1, count / 2 do
        local lines = { "return {" }
        for line = 2, 100 do
            lines[line] = ("    { x = %d, y = %d, kind = 'tree' },"):format(math.random(999), math.random(999))
        end
        game:write(("more/%d/%d.png"):format(i / 100, i), i .. picture)
        game:write(("more/%d/%d.%s"):format(i / 100, i, extension), table.concat(lines) .. "}")
    end
end

local function measureNew(game)
    fresh(game, "c")
    local ours, copy = time(game, 15, function() game:run("rm -rf .new") end, "tecs new .new",
        "mkdir .new && cp -R assets src .vscode .gitignore .editorconfig .new")
    report("command.new", "8", ours, copy, "cp")
end

local function measureRun(game, language)
    fresh(game, language)
    local alone = language == "c" and "build/Z*" or "SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null love build"
    local command = "tecs run --headless --frames 1"
    game:run(command)
    local ours, limit = time(game, 3, nothing, command, "TECS_HEADLESS=1 TECS_FRAMES=1 " .. alone)
    report("command.run_" .. language, "1", ours, limit, "game")
end

local function measureBuild(game, language, count, size)
    local changed, edits = language == "lua" and "more/0/1.lua" or "more/0/1.txt", 0
    local function change()
        edits = edits + 1
        game:write(changed, "return " .. edits)
    end
    fresh(game, language)
    addFiles(game, language, count)
    game:run("tecs package")
    local idle, look = time(game, 7, nothing, "tecs build", "find . -path ./dist -prune -o -size -1")
    report("command.build_idle_" .. language, size, idle, look, "find")
    report("command.build_one_" .. language, size, time(game, 7, change, "tecs build"), look, "find")
    report("command.package_one_" .. language, size, time(game, 3, change, "tecs package"))
    game:run("mv dist .dist")
    local whole, copy = time(game, 3, function() game:run("rm -rf dist") end, "tecs package", "cp -R .dist dist")
    report("command.package_" .. language, size, whole, copy, "cp")
end

local function processorTime(pid)
    return tonumber(driver.read("/proc/" .. pid .. "/schedstat"):match("%d+")) / 1e6
end

local function measureAsset(game, language, count, size)
    fresh(game, language)
    addFiles(game, language, count)
    if language == "c" then
        game:edit("src/main.c", ".window.title", ".window.width = 320, .window.height = 180, .window.title")
    else
        game:write("conf.lua", SMALL_WINDOW)
    end
    local picture, times = driver.read(game:path("assets/hero.png")), {}
    game:dev():expect("dev: started")
    for save = 0, 9 do -- the first waits for the game to start
        driver.sleep(0.03 + math.random() / 60)
        local began = driver.now()
        game:save("assets/hero.png", picture .. save)
        game:expect("reloaded assets/hero.png")
        times[save] = (driver.now() - began) * 1000
    end
    report("command.asset_" .. language, size, driver.median(times))
    driver.sleep(0.05)
    local before = processorTime(game.pid)
    driver.sleep(0.25)
    report("command.watch_idle_" .. language, size, (processorTime(game.pid) - before) * 4) -- in each second
end

local function measureHeap(game)
    game:write("conf.lua", SMALL_WINDOW)
    game:write("main.lua", [[
        local unit = require("unit")
        Units = {}
        for i = 1, 300000 do Units[i] = { name = "u" .. i % 100, at = { x = i, y = i }, step = unit.step } end
        local shown
        function love.update()
            if Units[300000].step() ~= shown then
                shown = Units[300000].step()
                print("version " .. shown)
            end
            love.timer.sleep(1 / 60)
        end]])
    local unit, times = "return { step = function() return %d end }", {}
    game:write("unit.lua", unit:format(0))
    game:dev():expect("version 0\n")
    for version = 1, 5 do
        local began = driver.now()
        game:save("unit.lua", unit:format(version))
        game:expect("version " .. version .. "\n")
        times[version] = (driver.now() - began) * 1000
    end
    report("command.reload_tables", "600k", driver.median(times))
end

-- What the names of its rows start with, and then the function and its arguments.
local cases = { { "new", measureNew }, { "reload_tables", measureHeap } }
for _, language in ipairs({ "c", "lua" }) do
    cases[#cases + 1] = { "run", measureRun, language }
    cases[#cases + 1] = { "build package", measureBuild, language, 10, "10" }
    cases[#cases + 1] = { "build package", measureBuild, language, 2000, "2k" }
    cases[#cases + 1] = { "asset watch", measureAsset, language, 2000, "2k" }
end

math.randomseed(1)
for _, case in ipairs(cases) do
    local isWanted = false
    for start in case[1]:gsub("%S+", "command.%0"):gmatch("%S+") do
        isWanted = isWanted or start:sub(1, #prefix) == prefix:sub(1, #start)
    end
    if isWanted then
        driver.within(tecs, unpack(case, 2))
    end
end
