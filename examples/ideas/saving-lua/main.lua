-- A snapshot as a saved game. Click to add dots; they are still there when you next start.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx = tecs.gfx

love.filesystem.setIdentity("tecs-saving")

local function load(_, world)
    if love.filesystem.getInfo("dots") then
        world:loadSnapshot({ path = "dots" })
    else
        world:spawn(gfx.Text("Click, quit, and come back"), gfx.Pivot)
    end
end

local function save(_, world)
    world:saveSnapshot({ path = "dots" })
end

local function game(world)
    world:observe(0, tecs2d.MousePressed, function(click)
        local x, y = world.resources[gfx.PIPELINE]:getCamera():toWorld(click.x, click.y)
        world:spawn(tecs.ecs.Transform2D(x, y), gfx.Circle(4))
    end)
    world:addSystem({ phase = tecs.phases.Startup, run = load })
    world:addSystem({ phase = tecs.phases.Shutdown, run = save })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
