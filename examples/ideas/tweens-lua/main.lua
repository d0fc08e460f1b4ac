-- Tweens: each ball crosses the view with an easing of its own, turns red, and comes back, again and again.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, tween, Transform2D = tecs.gfx, tecs.tween, tecs.ecs.Transform2D

local function game(world)
    for i, ease in ipairs({ "linear", "inOutSine", "outBack", "outElastic", "outBounce" }) do
        local ball = world:spawn(Transform2D(-80, 30 * i - 90), gfx.Circle(8))
        local cross = tween.to(world, ball, Transform2D, { x = 80 }, { ease = ease })
        local blush = tween.to(world, ball, gfx.Tint, { g = 0, b = 0 }, { seconds = 0.25, yoyo = true, after = cross })
        local back = tween.to(world, ball, Transform2D, { x = -80 }, { after = blush })
        tween.repeatSequence(world, back, tween.FOREVER)
    end
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
