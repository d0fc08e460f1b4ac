-- The command's own costs: the median of some runs, in milliseconds. Each has the start of a shell in it.
-- usage: luajit command.lua TECS PREFIX
local driver = require("driver")

local tecs, prefix = arg[1], arg[2]

local SMALL_WINDOW = "function love.conf(t) t.window.width, t.window.height = 320, 180 end"

local function wants(start)
    return ("command." .. start):sub(1, #prefix) == prefix:sub(1, #start + #"command.")
end

local function report(case, size, ours, limit, limitName)
    if ("command." .. case):sub(1, #prefix) == prefix then
        local against = limit and ("%.1f\t%s\t%.2f"):format(limit, limitName, limit / ours) or "-\t-\t-"
        print(("command.%s\t%s\t%.1f\t%s"):format(case, size, ours, against))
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
    report("new", "8", ours, copy, "cp")
end

local function measureRun(game, language)
    local alone = language == "c" and "build/Z*" or "SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null love build"
    local command = "tecs run --headless --frames 1"
    game:run(command)
    local ours, limit = time(game, 3, nothing, command, "TECS_HEADLESS=1 TECS_FRAMES=1 " .. alone)
    report("run_" .. language, "1", ours, limit, "game")
end

local edits = 0

local function changing(game, language)
    return function()
        edits = edits + 1
        game:write(language == "lua" and "more/0/1.lua" or "more/0/1.txt", "return " .. edits)
    end
end

local function measureBuild(game, language, size)
    game:run("tecs build")
    local idle, look = time(game, 5, nothing, "tecs build", "find . -path ./dist -prune -o -size -1")
    report("build_idle_" .. language, size, idle, look, "find")
    report("build_one_" .. language, size, time(game, 5, changing(game, language), "tecs build"), look, "find")
end

local function measurePackage(game, language, size)
    game:run("tecs package")
    report("package_one_" .. language, size, time(game, 3, changing(game, language), "tecs package"))
    game:run("rm -rf .dist && mv dist .dist")
    local whole, copy = time(game, 3, function() game:run("rm -rf dist") end, "tecs package", "cp -R .dist dist")
    report("package_" .. language, size, whole, copy, "cp")
    game:run("rm -rf dist .dist")
end

local function processorTime(pid)
    return tonumber(driver.read("/proc/" .. pid .. "/schedstat"):match("%d+")) / 1e6
end

local function measureAsset(game, language, size)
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
    report("asset_" .. language, size, driver.median(times))
    driver.sleep(0.05)
    local before = processorTime(game.pid)
    driver.sleep(0.25)
    report("watch_idle_" .. language, size, (processorTime(game.pid) - before) * 4) -- in each second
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
    for version = 1, 3 do
        local began = driver.now()
        game:save("unit.lua", unit:format(version))
        game:expect("version " .. version .. "\n")
        times[version] = (driver.now() - began) * 1000
    end
    report("reload_tables", "600k", driver.median(times))
end

-- One project serves all cases, and grows between them.
local function measureProject(game, language)
    fresh(game, language)
    if wants("run") then
        measureRun(game, language)
    end
    for _, size in ipairs({ "10", "2k" }) do
        addFiles(game, language, size == "10" and 10 or 2000)
        if wants("build") then
            measureBuild(game, language, size)
        end
        if wants("package") then
            measurePackage(game, language, size)
        end
    end
    if wants("asset") or wants("watch") then
        measureAsset(game, language, "2k")
    end
end

math.randomseed(1)
if wants("new") then
    driver.within(tecs, measureNew)
end
if wants("reload") then
    driver.within(tecs, measureHeap)
end
driver.within(tecs, measureProject, "c")
driver.within(tecs, measureProject, "lua")
