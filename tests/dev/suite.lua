-- What the test files share: cases, checks, and a LÖVE game that runs whatever code a test asks of it.
-- usage: luajit FILE TECS [PART OF A CASE'S NAME], which may also be given as $CASE
local driver = require("driver")

local suite = { tecs = assert(arg[1], "the path of the tecs command is missing") }

local open, failures, count = {}, 0, 0

function suite.equal(actual, expected)
    if actual ~= expected then
        error(("expected %q, got %q"):format(tostring(expected), tostring(actual)), 2)
    end
end

function suite.holds(text, part)
    if not text:find(part, 1, true) then
        error(("expected %q in %q"):format(part, text), 2)
    end
end

function suite.lacks(text, part)
    if text:find(part, 1, true) then
        error(("did not expect %q in %q"):format(part, text), 2)
    end
end

-- Answers from love.graphics.present, which a paused game and an error screen call too.
local probe = [[
io.stdout:setvbuf("line")
local present = love.graphics.present
local ffi = require("ffi")
ffi.cdef("int getpid(void);")
function pid() return ffi.C.getpid() end
function love.graphics.present()
    local path = os.getenv("XDG_DATA_HOME") .. "/question"
    local file = io.open(path)
    if file then
        local code = file:read("*a")
        file:close()
        os.remove(path)
        local function answer(ran, ...)
            local words = { not ran and "failed:" or nil }
            for i = 1, select("#", ...) do words[#words + 1] = tostring((select(i, ...))) end
            print("<<" .. table.concat(words, " ") .. ">>")
        end
        if code == "corner" or code == "bottom" then
            love.graphics.captureScreenshot(function(image)
                local r, g, b = image:getPixel(1, code == "corner" and 1 or image:getHeight() - 2)
                answer(true, r > 0.6 and g < 0.2 and b < 0.2 and "red" or ("%.1f %.1f %.1f"):format(r, g, b))
            end)
        else
            answer(pcall(loadstring("return " .. code) or assert(loadstring(code))))
        end
    end
    present()
end
]]

suite.conf = "function love.conf(t) t.window.width, t.window.height, t.modules.audio = 160, 120, false end"

-- The values of an expression, or of statements with a `return`, as the running game gives them.
local function ask(project, code)
    local file = assert(io.open(project.top .. "/draft", "w"))
    file:write(code)
    file:close()
    assert(os.rename(project.top .. "/draft", project.top .. "/question"))
    return project:match("<<(.-)>>\n")
end

-- Saves a module, and waits until the game has it.
local function reload(project, name, text)
    project:save(name .. ".lua", text)
    project:expect("[tecs dev] reloaded " .. name:gsub("/", ".") .. "\n")
end

-- Adds a module to the running game, as the global of its name.
local function add(project, name, text)
    project:save(name .. ".lua", text)
    project:expect(name .. ".lua takes effect when the game next loads it")
    suite.equal(project:ask(("_G[%q] = require(%q)"):format(name, name)), "")
end

-- Edits a module, and waits until the game has it.
local function change(project, name, old, new)
    project:edit(name .. ".lua", old, new)
    project:expect("[tecs dev] reloaded " .. name .. "\n")
end

-- Saves a module with one more comment, which also moves its lines.
local function comment(project, name)
    reload(project, name, "-- a comment\n" .. driver.read(project:path(name .. ".lua")))
end

local function check(project, code, expected)
    local answer = ask(project, code)
    if answer ~= expected then
        error(("%s\nexpected %q, got %q"):format(code, expected, answer), 2)
    end
end

-- The same for what takes some frames.
local function await(project, code, expected)
    local answer
    local answered = pcall(driver.await, function()
        answer = ask(project, code)
        return answer == expected
    end, code)
    assert(answered, ("expected %q, got %q\n%s"):format(expected, answer, project.log:gsub("<<.->>\n", "")))
end

function suite.project(files)
    local project = driver.project(suite.tecs, files)
    project.ask, project.reload, project.add, project.change = ask, reload, add, change
    project.comment, project.check, project.await = comment, check, await
    open[#open + 1] = project
    return project
end

-- A project whose main.lua requires "probe". `within` is the folder of its sources.
function suite.game(files, within)
    within = within or ""
    files[within .. "probe.lua"] = probe
    files[within .. "conf.lua"] = files[within .. "conf.lua"] or suite.conf
    files[within .. "main.lua"] = "require('probe'); " .. (files[within .. "main.lua"] or "")
    return suite.project(files)
end

-- The same, running under `tecs dev`.
function suite.play(files, within)
    local game = suite.game(files, within):dev()
    suite.equal(game:ask("1"), "1")
    return game
end

local function closeFrom(first)
    while #open >= first do
        table.remove(open):close()
    end
end

function suite.case(name, body)
    if not name:find(arg[2] or os.getenv("CASE") or "", 1, true) then
        return
    end
    local first = #open + 1
    local passed, failure = xpcall(body, debug.traceback)
    local closed, leftover = pcall(closeFrom, first)
    count, failures = count + 1, failures + (passed and closed and 0 or 1)
    print(passed and closed and "ok     " .. name or "FAILED " .. name .. "\n" .. (failure or leftover))
end

function suite.finish()
    closeFrom(1)
    os.exit(failures == 0 and count > 0 and 0 or 1)
end

return suite
