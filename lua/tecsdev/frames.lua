-- The hook of `tecs run`, which runs this file ahead of the game's conf.lua. It gives `--frames` and `--screenshot`
-- to a game that does not use tecs2d, and `--profile` to any.
local folder = debug.getinfo(1, "S").source:match("^@(.*)frames%.lua$")
local patch = dofile(folder .. "patch.lua")

dofile(folder .. "../tecs2d/identity.lua")
if (os.getenv("TECS_PROFILE") or "") ~= "" then
    dofile(folder .. "profile.lua")
end

local STEP = 1 / 60

local last, screenshot = tonumber(os.getenv("TECS_FRAMES")), os.getenv("TECS_SCREENSHOT")
local frame = 0
if not last then
    return
end

---@param failure any
local function fail(failure)
    io.stderr:write(patch.traceback(failure), "\n")
    os.exit(1)
end

---@param image any
local function save(image)
    local file = assert(io.open(screenshot or "", "wb"))
    assert(file:write(image:encode("png"):getString()))
    assert(file:close())
end

---Has `before` called ahead of a function of LÖVE's, and its result, if any, given in place of that function's.
---@param module string
---@param name string
---@param before fun(): any
local function precede(module, name, before)
    patch.whenLoaded(module, function(functions)
        local original = functions[name]
        functions[name] = function()
            local result = not package.loaded.tecs2d and before()
            local own = original()
            return result or own
        end
    end)
end

love.errorhandler = fail -- nobody is there to close an error screen

precede("love.timer", "step", function() return STEP end)
precede("love.timer", "getDelta", function() return STEP end)
precede("love.graphics", "present", function()
    if screenshot and frame == last then
        love.graphics.captureScreenshot(save)
    end
end)
precede("love.event", "pump", function()
    if frame == last then
        if love.quit then
            love.quit()
        end
        os.exit(0)
    end
    frame = frame + 1
end)
