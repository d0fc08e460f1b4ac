-- The shapes, meshes and particles as Lua writes them. World units are the window's pixels.
local harness = require("harness")
local play = require("play")
local tecs = require("tecs")
local equal, raises, gfx, Transform2D = harness.equal, harness.raises, tecs.gfx, tecs.ecs.Transform2D
local particles = tecs.particles

local BLACK, WHITE, RED, BLUE = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 0, 255 }
local VIEW = { render = { cameraPosition = { 64, 48 } } }

local function redAndBlue()
    return gfx.images.upload({ name = "pair", width = 2, height = 1, pixels = "\255\0\0\255\0\0\255\255" })
end

play("shapes, panels and clips", VIEW, function(game, world)
    local corner, sprite = gfx.Pivot(0, 0), gfx.Sprite(redAndBlue())
    world:spawn(Transform2D(10, 10), gfx.Ellipse(10, 4), gfx.ClipBounds(0, 0, 10, 96))
    world:spawn(Transform2D(40, 10), gfx.Arc(8, 8, 0, math.pi))
    world:spawn(Transform2D(0, 30), sprite, corner, gfx.NineSlice({ width = 20, height = 4, left = 1 }))
    world:spawn(Transform2D(0, 40), sprite, corner, gfx.RepeatedSprite(true, true, 20, 4))
    world:spawn(Transform2D(60, 0), gfx.Polygon({ points = { 0, 0, 20, 0, 20, 20, 10, 5, 0, 20 } }))
    game:on("Draw", function()
        game.pipeline:draw(Transform2D(90, 0), gfx.Polygon({ points = { { 0, 20 }, { x = 20, y = 0 }, { 0, 0 } } }))
    end)
    local pixel = game:picture()
    equal({ pixel(3, 10), pixel(12, 10), pixel(40, 13), pixel(40, 7) }, { WHITE, BLACK, WHITE, BLACK })
    equal({ pixel(0, 33), pixel(2, 33), pixel(18, 43), pixel(19, 43) }, { RED, BLUE, RED, BLUE })
    equal({ pixel(70, 2), pixel(70, 15), pixel(93, 3) }, { WHITE, BLACK, WHITE })
    raises("each point takes two", function() gfx.Polygon({ points = { 1, 2, 3 } }) end)
end)

play("a mesh and a material's texture come back with a snapshot", VIEW, function(game, world)
    local options = { name = "flag", points = { 0, 0, 20, 0, 0, 10, 20, 10 }, indices = { 1, 2, 3, 2, 3, 4 } }
    local flag = gfx.meshes.create(options)
    local glsl = "void material(inout Surface s) { s.color = material_texture(0, s.uv); }"
    local material = gfx.materials.create("own", glsl)
    gfx.materials.setTexture(material, 0, redAndBlue())
    world:spawn(gfx.Mesh(flag), gfx.Material(material))
    options.name, options.colors = "red", { { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 }, { r = 1 } }
    world:spawn(Transform2D(0, 20), gfx.Mesh(gfx.meshes.create(options)))
    local saved = world:saveSnapshot()
    gfx.meshes.unload(flag)
    equal(game:picture()(2, 2), BLACK)
    world:loadSnapshot(saved)
    local pixel = game:picture()
    equal({ pixel(2, 2), pixel(18, 8), pixel(18, 28) }, { RED, BLUE, RED })
    options.uvs = { 0, 0 }
    raises("there are 4 points", function() gfx.meshes.create(options) end)
end)

play("particles are emitted, counted, saved and checked", VIEW, function(game, world)
    local red = { { 0, 1, 0, 0, 1 } }
    particles.define(world, "dot", particles.Emitter({ size = 4, lifetime = { 50, 60 }, colorCurve = red }))
    local emitter = world:spawn(Transform2D(20, 20), particles.Emitter({ preset = "dot", burst = 2 }))
    equal(game:picture()(21, 21), RED)
    local saved = world:saveSnapshot()
    particles.emit(world, emitter, 3)
    equal(particles.count(world, emitter), 5)
    world:loadSnapshot(saved)
    equal(particles.count(world, emitter), 2)
    raises("lifetime is 0", function() particles.define(world, "wrong", particles.Emitter({ lifetime = 0 })) end)
end)
