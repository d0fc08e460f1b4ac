-- A test that has a game of its own, and runs its frames by hand.
local harness = require("harness")
local tecs = require("tecs")
local tecs2d = require("tecs2d")

local Game = {}

-- Runs a frame, and gives what love.run's function returned.
function Game:frame(count)
    for _ = 1, count or 1 do
        self.status = self.step()
    end
    return self.status
end

-- Runs a frame, and gives a function that reads its pixels as {r, g, b} from 0 to 255.
function Game:picture()
    local image
    love.graphics.captureScreenshot(function(captured) image = captured end)
    self:frame()
    return function(x, y)
        local r, g, b = image:getPixel(x, y)
        return { math.floor(r * 255 + 0.5), math.floor(g * 255 + 0.5), math.floor(b * 255 + 0.5) }
    end
end

function Game:on(phase, run) return self.world:addSystem({ phase = tecs.phases[phase], run = run }) end

return function(name, config, body)
    harness.test(name, function()
        local game, plugin = setmetatable({}, { __index = Game }), config.game
        config.fps = config.fps or 1000
        config.game = function(world)
            game.world, game.pipeline = world, world.resources[tecs.gfx.PIPELINE]
            return plugin and plugin(world)
        end
        game.step = tecs2d.run(config)()
        local ok, failure = xpcall(body, debug.traceback, game, game.world)
        for _, callback in ipairs({ "load", "update", "draw", "quit", "keypressed" }) do
            love[callback] = nil
        end
        if game.status == nil then
            game.world:disablePhase(tecs.phases.MainGroup)
            tecs2d.quit()
            game:frame()
        end
        love.graphics.reset()
        assert(ok, failure)
    end)
end
