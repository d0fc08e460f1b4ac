-- A state owns what is spawned in it, and may pause the one that it covers. Space opens and closes a menu.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, Transform2D = tecs.gfx, tecs.ecs.Transform2D

local function beginPlaying(world)
    world:spawn(gfx.Rectangle(80, 80), gfx.Tint(0.2, 0.5, 1))
end

local function openMenu(world)
    world:spawn(Transform2D(0, 0, 1), gfx.Text("Paused"), gfx.Pivot)
end

local function toggleMenu(_, world)
    if not tecs2d.input.isKeyPressed("space") then
        return
    elseif world:peekState() == "Menu" then
        world:popState() -- the text goes with it
    else
        world:pushState("Menu")
    end
end

local function game(world)
    world:createState("Playing", { onEnter = beginPlaying, onBlur = "pause", onFocus = "resume" })
    world:createState("Menu", { onEnter = openMenu })
    world:pushState("Playing")

    local squares = world:query({ include = { gfx.Rectangle, Transform2D }, exclude = { tecs.ecs.Paused } })
    local function spin(dt)
        for archetype, count in squares:iter() do
            local at = archetype:get(Transform2D)
            for i = 1, count do
                at[i].rotation = at[i].rotation + dt
            end
        end
    end
    world:addSystem({ phase = tecs.phases.Update, run = toggleMenu })
    world:addSystem({ phase = tecs.phases.Update, run = spin })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
