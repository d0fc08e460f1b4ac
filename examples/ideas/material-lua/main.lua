-- A material colours each pixel of a drawable, and takes parameters from the entity.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx = tecs.gfx

local RIPPLES = [[
void material(inout Surface s) {
    float wave = sin(length(s.uv - 0.5) * s.params.x - s.time * 4.0);
    s.color.rgb = mix(vec3(0.1, 0.3, 0.7), vec3(0.6, 0.9, 1.0), wave * 0.5 + 0.5);
}]]

local function game(world)
    local water = gfx.materials.create("ripples", RIPPLES)
    for i = -1, 1 do
        world:spawn(tecs.ecs.Transform2D(i * 100, 0), gfx.Circle(45), gfx.Material(water, 40 + i * 25))
    end
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 180 } })
