-- Particles and tweens, which change nothing in the rules. Tune the presets while you play under `tecs dev`.
local tecs = require("tecs")

local gfx, particles, tween = tecs.gfx, tecs.particles, tecs.tween
local Emitter, Transform2D = particles.Emitter, tecs.ecs.Transform2D

local effects = {}

local UP = -math.pi / 2

---@param r number
---@param g number
---@param b number
---@return table # a colour curve that fades at its end
local function fading(r, g, b)
    return { { 0.6, r, g, b, 1 }, { 1, r, g, b, 0 } }
end

---@param world tecs.World
function effects.define(world)
    particles.define(world, "dust", Emitter({
        burst = 6, despawn = true, lifetime = { 0.2, 0.4 }, area = { 8, 0 }, direction = UP, spread = 3,
        speed = { 15, 35 }, drag = 4, size = { 1, 2 }, colorCurve = fading(0.9, 0.85, 0.7),
    }))
    particles.define(world, "sparkle", Emitter({
        burst = 12, despawn = true, lifetime = { 0.3, 0.5 }, speed = { 30, 70 }, drag = 4, size = { 1, 2 },
        colorCurve = fading(1, 0.85, 0.3),
    }))
    particles.define(world, "shell", Emitter({
        burst = 14, despawn = true, lifetime = 0.6, direction = UP, spread = 2, speed = { 50, 110 },
        gravity = { 0, 400 }, size = 2, colorCurve = fading(0.3, 0.3, 0.6),
    }))
    particles.define(world, "leaves", Emitter({
        rate = 3, prewarm = 3, lifetime = 3, area = { 60, 20 }, speed = { 2, 8 }, gravity = { -4, 10 }, size = 2,
        colorCurve = fading(0.45, 0.75, 0.3),
    }))
end

---@param world tecs.World
---@param preset string
---@param entity integer where it bursts
---@param below? number pixels under that
function effects.burst(world, preset, entity, below)
    local at = world:get(entity, Transform2D)
    world:spawn(Transform2D(at.x, at.y + (below or 0), at.z), Emitter({ preset = preset }))
end

---The entity has left the game. A copy of its picture rises and fades.
---@param world tecs.World
---@param entity integer
function effects.floatAway(world, entity)
    local SECONDS = 0.4
    local copy = world:spawn(world:get(entity, Transform2D), world:get(entity, gfx.Sprite), tecs.ecs.TTL(SECONDS))
    tween.by(world, copy, Transform2D, { y = -16 }, { seconds = SECONDS, ease = "outQuad" })
    tween.to(world, copy, gfx.Tint, { a = 0 }, { seconds = SECONDS, ease = "inQuad" })
end

---@param world tecs.World
---@param entity integer
function effects.wobble(world, entity)
    local swinging = { from = { rotation = 0.5 }, seconds = 0.9, ease = "outElastic" }
    tween.to(world, entity, Transform2D, { rotation = 0 }, swinging)
end

return effects
