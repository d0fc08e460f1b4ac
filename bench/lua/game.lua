-- Our side's world: the one that tecs2d.run gives a game, after its first frame.
local tecs2d = require("tecs2d")

local game = {}

local Action = { name = "Action" }
local action, argument, result

---@param world tecs.World
local function plugin(world)
    game.world = world
    world:registerPhase(Action)
    world:addSystem({
        phase = Action,
        run = function()
            result = action(argument)
        end,
    })
end

---A whole frame, of one fixed step.
game.frame = tecs2d.run({ game = plugin })()
game.frame()

---@param ... fun(count: integer): any
---@return fun(count?: integer): any # runs each as a system, up to the end of its barrier, and gives the last result
function game.inSystems(...)
    local steps = { ... }
    return function(count)
        for _, step in ipairs(steps) do
            action, argument = step, count
            game.world:runPhase(Action)
        end
        return result
    end
end

return game
