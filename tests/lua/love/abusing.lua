-- The calls of abuse.lua within the frames of a running game, which also draws whatever they leave behind.
local abuse = require("abuse")
local harness = require("harness")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local graphics = love.graphics

local SHADER = "void effect() { love_Canvases[0] = love_Canvases[1] = love_Canvases[2] = vec4(1); }"

local function objects()
    return {
        image = graphics.newImage(love.image.newImageData(1, 1)),
        ["volume image"] = graphics.newVolumeImage({ love.image.newImageData(1, 1) }),
        canvas = graphics.newCanvas(1, 1),
        font = graphics.newFont(8),
        shader = graphics.newShader(SHADER),
        pixels = love.image.newImageData(1, 1),
        ["float pixels"] = love.image.newImageData(1, 1, "rgba32f"),
        file = love.filesystem.newFile("conf.lua"),
        physics = love.physics.newWorld(),
    }
end

local live = objects()
local host = { wrong = objects(), cannot = { ["tecs2d.run"] = true, ["tecs.World.destroy"] = true } }
host.cannot["tecs2d.loading.takeSound"] = true -- the path that it gets is an image's
host.cannot["tecs.ui.addSource"] = true -- this game has no audio
host.good = { ["texture any"] = live.canvas, ["shader any"] = live.shader, ["physicsWorld any"] = live.physics }
for name, object in pairs(objects()) do
    object:release()
    host.wrong["a released " .. name] = object
end
host.wrong["a destroyed physics world"] = love.physics.newWorld()
host.wrong["a destroyed physics world"]:destroy()

local step, world, due

local function endGame()
    if world and pcall(world.disablePhase, world, tecs.phases.MainGroup) then
        tecs2d.quit()
        assert(step())
    end
end

function host.newWorld()
    endGame()
    step = tecs2d.run({ fps = 10000, game = function(made) world = made end })()
    for _, phase in ipairs({ "Draw", "PostRender" }) do
        world:addSystem({ phase = tecs.phases[phase], run = function() return due[phase] and due.take(phase)() end })
    end
    return world
end

-- The frame may fail for what the calls have done, and they may have ended the game.
function host.within(_, body, name)
    due = { [name == "tecs.Pipeline.drawEffect" and "PostRender" or "Draw"] = body }
    function due.take(phase)
        due[phase] = nil
        return body
    end
    if (name or ""):find("quit") or (name or ""):find("Phase") then
        due = {}
        body()
    end
    local ok, failure = pcall(step)
    assert(ok or not tostring(failure):find("attempt to"), failure)
    due = {}
end

harness.test("each wrong value in each place", function() abuse.inTurn(host) end)
harness.test("at random", function() abuse.atRandom(host, 2, 20) end)
endGame()
