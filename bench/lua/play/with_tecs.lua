-- Tweens of the places of drawn entities.
local tecs = require("tecs")
local game = require("game")
local timing = require("timing")
local Transform2D, tween, world = tecs.ecs.Transform2D, tecs.tween, game.world

local ids, total = {}, 0

local function spawn(count)
    total = count
    for index = 1, count do
        ids[index] = world:spawn(Transform2D(0, 0), tecs.gfx.Circle(4))
    end
end

local function start(count)
    for index = 1, count do
        tween.to(world, ids[index], Transform2D, { x = index % 512, y = 64 }, { seconds = 2, ease = "outQuad" })
    end
end

local function step()
    world:runPhase(tecs.phases.Update, 0.25)
end

local function sumAndClear()
    local sum = 0
    for index = 1, total do
        local at = world:get(ids[index], Transform2D)
        sum = sum + at.x + at.y
    end
    world:clearEntities()
    return sum
end

return {
    tweens = {
        before = game.inSystems(spawn, start),
        run = function()
            step()
            step()
            timing.start()
            step()
        end,
        after = sumAndClear,
    },
    tweens_start = {
        before = game.inSystems(spawn),
        run = function(count)
            game.inSystems(start)(count)
            step()
        end,
        after = sumAndClear,
    },
}
