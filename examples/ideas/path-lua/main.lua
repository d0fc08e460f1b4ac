-- The cheapest way from a corner of the town to where you click, round houses, trees and water.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx = tecs.gfx

local function game(world)
    local town, pipeline = tecs.tiled.spawn(world, tecs.tiled.load("assets/town.tmx")), world.resources[gfx.PIPELINE]
    local goalX, goalY = 700, 460
    pipeline:getCamera():setPosition(480, 340)

    world:observe(0, tecs2d.MousePressed, function(click)
        goalX, goalY = pipeline:getCamera():toWorld(click.x, click.y)
    end)
    local function showWay()
        local route = tecs.navigation.findPath(world, town, 200, 200, goalX, goalY)
        for _, point in ipairs(route and route.points or {}) do
            pipeline:draw(tecs.ecs.Transform2D(point.x, point.y, 0, 2), gfx.Circle(3))
        end
    end
    world:addSystem({ phase = tecs.phases.Draw, run = showWay })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 360 } })
