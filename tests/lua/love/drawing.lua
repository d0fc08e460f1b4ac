-- love.graphics in the Draw phase, and several cameras. The window is 128 by 96, and world units are its pixels.
local harness = require("harness")
local play = require("play")
local tecs = require("tecs")
local equal, gfx, Transform2D, graphics = harness.equal, tecs.gfx, tecs.ecs.Transform2D, love.graphics

local BLACK, WHITE, RED, GREEN, BLUE = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }
local SWAP = "vec4 effect(vec4 c, Image image, vec2 at, vec2 p) { return Texel(image, at).grba; }"

local function view(render)
    render = render or {}
    render.cameraPosition = { 64, 48 }
    return { render = render }
end

local function box(x, y, r, g, b, a)
    graphics.setColor(r, g, b, a)
    graphics.rectangle("fill", x, y, 16, 16)
end

local function square(world, x, y, z, layer, tint)
    return world:spawn(Transform2D(x, y, z, layer), gfx.Rectangle(16, 16), gfx.Pivot(0, 0), gfx.Tint(unpack(tint)))
end

local function at(game, z, bottom)
    game.pipeline:worldShader():at(1, z, 0, bottom):attach()
end

---Runs a test unlit, and then in a lit scene whose light leaves the colours as they are.
local function litAndUnlit(name, config, body)
    for _, lit in ipairs({ false, true }) do
        play(name .. (lit and ", lit" or ""), config(), function(game, world)
            if lit then
                world:spawn(Transform2D(-1000, 0), gfx.PointLight2D({ radius = 1 }))
            end
            body(game, world)
        end)
    end
end

litAndUnlit("translucent layers blend in order, however they are drawn", view, function(game, world)
    local layers = { { 1, 1, 0, 0, 1 }, { 3, 0, 0, 1, 0.5 }, { 7, 1, 1, 1, 0.25 } }
    square(world, 0, 0, 2, 1, { 0, 1, 0, 0.5 })
    square(world, 0, 0, 5, 1, { 0, 0, 0, 0.5 })
    game:on("Draw", function()
        for _, layer in ipairs(layers) do
            at(game, layer[1])
            box(0, 0, unpack(layer, 2))
        end
        for bottom = 40, 38, -1 do -- within one z
            at(game, 0, bottom)
            box(40, 0, bottom == 40 and 1 or 0, bottom == 39 and 1 or 0, bottom == 38 and 1 or 0, 0.5)
        end
    end)
    for _ = 1, 3 do
        local pixel = game:picture()
        equal({ pixel(4, 4), pixel(44, 4) }, { { 88, 88, 112 }, { 128, 64, 32 } }, 2)
        table.insert(layers, table.remove(layers, 1))
    end
end)

local BLENDS = {
    add = { 204, 255, 153 },
    subtract = { 0, 102, 0 },
    multiply = { 41, 82, 20 },
    screen = { 163, 224, 133 },
    lighten = { 102, 204, 102 },
    darken = { 102, 102, 51 },
    replace = { 102, 102, 102 },
}

litAndUnlit("a blend mode changes what is behind it, and not what is in front", function()
    return view({ background = { 0.4, 0.8, 0.2 } })
end, function(game, world)
    local mode
    square(world, 0, 0, 1, 1, { 0.4, 0.8, 0.2 })
    square(world, 0, 8, 9, 1, { 0, 0, 1 })
    game:on("Draw", function()
        at(game, 5)
        graphics.setBlendMode(mode, "premultiplied")
        box(8, 0, 0.4, 0.4, 0.4, 1)
    end)
    for name, expected in pairs(BLENDS) do
        mode = name
        local pixel = game:picture()
        equal({ pixel(12, 4), pixel(20, 4) }, { expected, expected }, 2)
        equal({ pixel(12, 12), pixel(60, 60) }, { BLUE, { 102, 204, 51 } }, 2)
    end
end)

litAndUnlit("stencils and scissors hold for each call", view, function(game)
    game:on("Draw", function()
        graphics.stencil(function() box(0, 0, 1, 1, 1) end)
        graphics.stencil(function() box(8, 0, 1, 1, 1) end, "increment", 1, true)
        graphics.setStencilTest("equal", 2)
        at(game, 9)
        box(4, 0, 1, 0, 0)
        graphics.stencil(function() box(0, 8, 1, 1, 1) end)
        graphics.setStencilTest("equal", 0)
        at(game, 1)
        box(0, 0, 0, 1, 0)
        graphics.setStencilTest()
        graphics.setScissor(40, 0, 8, 96)
        box(40, 0, 0, 0, 1)
    end)
    local pixel = game:picture()
    equal({ pixel(12, 4), pixel(6, 4), pixel(6, 12), pixel(18, 4) }, { RED, GREEN, BLACK, BLACK })
    equal({ pixel(44, 4), pixel(52, 4) }, { BLUE, BLACK })
end)

litAndUnlit("what a game changes between two calls does not change the first", view, function(game)
    local image = graphics.newImage(love.image.newImageData(2, 1, "rgba8", "\255\0\0\255\0\255\0\255"))
    local quad, batch = graphics.newQuad(0, 0, 1, 1, 2, 1), graphics.newSpriteBatch(image)
    local canvas = graphics.newCanvas(16, 16)
    local dye = graphics.newShader("uniform vec4 dye; vec4 effect(vec4 c, Image i, vec2 a, vec2 p) { return dye; }")
    local corners = { 0, 64, 16, 64, 16, 80, 0, 80 }
    image:setFilter("nearest")
    game:on("Draw", function()
        for index = 0, 1 do
            local x = index * 16
            at(game, -index)
            graphics.setColor(1, 1, 1)
            quad:setViewport(index, 0, 1, 1)
            graphics.draw(image, quad, x, 0, 0, 16, 16)
            batch:clear()
            batch:add(quad, x, 16, 0, 16, 16)
            graphics.draw(batch)
            graphics.setCanvas(canvas)
            graphics.clear(1 - index, index, 0)
            graphics.setCanvas()
            graphics.draw(canvas, x, 32)
            dye:send("dye", { 1 - index, index, 0, 1 })
            graphics.setShader(dye)
            box(x, 48, 1, 1, 1)
            graphics.setShader()
            graphics.setColor(1 - index, index, 0)
            corners[1], corners[3], corners[5], corners[7] = x, x + 16, x + 16, x
            graphics.polygon("fill", corners)
        end
    end)
    local pixel = game:picture()
    for y = 8, 72, 16 do
        equal({ y, pixel(8, y), pixel(24, y) }, { y, RED, GREEN })
    end
end)

play("a game's shader hides the unlit pixels behind it", view({ ambientLight = { 1, 0, 1 } }), function(game, world)
    local blue = graphics.newShader("vec4 effect(vec4 c, Image i, vec2 a, vec2 p) { return vec4(0, 1, 1, 1); }")
    world:set(square(world, 0, 0, 1, 1, { 1, 0, 0 }), gfx.Unlit)
    game:on("Draw", function()
        graphics.setShader(blue)
        box(8, 0, 1, 1, 1)
    end)
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(12, 4) }, { RED, BLUE })
end)

play("what is drawn hides the emission and the material behind it", view(), function(game, world)
    local glow = gfx.materials.create("glow", "void material(inout Surface s) { s.emission = vec3(1, 0, 0); }")
    world:set(square(world, 0, 0, 1, 1, { 0, 0, 0 }), gfx.Material(glow))
    world:set(square(world, 0, 8, 9, 1, { 0.5, 0.5, 0.5 }), gfx.Blend("overlay"))
    game:on("Draw", function()
        at(game, 5)
        box(8, 0, 0, 1, 0)
        game.pipeline:worldShader():at(1, 6):unlit():attach()
        box(12, 0, 0, 0, 1)
    end)
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(10, 4), pixel(14, 4), pixel(10, 12) }, { RED, GREEN, BLUE, GREEN }, 1)
end)

play("a wrong call in Draw names its own line", view(), function(game)
    game:on("Draw", function() graphics.circle("fill", 1, 2, "wide") end)
    local ok, failure = pcall(game.frame, game)
    assert(not ok and failure:find("drawing.lua:%d+: bad argument #4 to 'circle'"), failure)
end)

litAndUnlit("Draw runs for each camera", function()
    return view({ background = { 0, 0, 1 }, layers = { [10] = { name = "hud", space = "screen" } } })
end, function(game, world)
    local pipeline, runs = game.pipeline, {}
    local main = pipeline:getCamera()
    main:setViewport(0, 0, 0.5, 1)
    main:setPosition(32, 48)
    local right = pipeline:newCamera("right", { viewport = { 64, 0, 64, 96 }, position = { 32, 48 }, layers = { 1 } })
    square(world, 0, 40, 0, 2, { 1, 1, 1 })
    game:on("Draw", function()
        local camera = pipeline:getDrawCamera()
        table.insert(runs, camera:getName())
        box(0, 0, camera == main and 1 or 0, camera == right and 1 or 0, 0)
        pipeline:worldShader():at("hud"):attach()
        box(56, 70, 1, 1, 1, 0.5)
    end)
    local pixel = game:picture()
    equal(runs, { "main", "right" })
    equal({ pixel(4, 4), pixel(68, 4), pixel(4, 44), pixel(68, 44) }, { RED, GREEN, WHITE, BLUE })
    equal({ pixel(60, 74), pixel(68, 74), pixel(124, 74) }, { { 128, 128, 255 }, { 128, 128, 255 }, BLUE }, 1)
    equal({ { right:toWorld(70, 5) }, { right:toView(70, 5) } }, { { 6, 5 }, { 6, 5 } })
    equal({ right:getViewSize() }, { 64, 96 })
    assert(pipeline:getCameraAt(70, 5) == right and pipeline:getCameras()[2] == right)

    local saved = world:saveSnapshot()
    pipeline:removeCamera("right")
    equal(pipeline:getCamera("right"), nil)
    harness.raises("has been removed", function() right:setZoom(2) end)
    world:loadSnapshot(saved)
    equal({ right:getLayerMask(), game:picture()(68, 4) }, { 1, GREEN })
end)

play("a camera's image, an Image and a Canvas as sprites", view(), function(game, world)
    local portal = game.pipeline:newCamera("portal", { canvas = graphics.newCanvas(8, 8), position = { 1004, 4 } })
    local image = graphics.newImage(love.image.newImageData(1, 2, "rgba8", "\255\0\0\255\51\102\153\255"))
    local canvas = graphics.newCanvas(8, 8)
    image:setFilter("nearest")
    world:spawn(Transform2D(4, 4), gfx.Sprite(portal:getImage()))
    world:spawn(Transform2D(20, 4, 0, 1, 0, 4, 4), gfx.Sprite(image))
    world:spawn(Transform2D(36, 4), gfx.Sprite(gfx.images.fromTexture(canvas, "board")))
    game:on("Draw", function() box(1000, 4, 0, 1, 0) end)
    canvas:renderTo(function() box(0, 4, 0, 0, 1) end)
    local pixel = game:picture()
    equal({ pixel(4, 2), pixel(4, 6), pixel(20, 2), pixel(20, 6) }, { BLACK, GREEN, RED, { 51, 102, 153 } }, 1)
    equal({ pixel(36, 2), pixel(36, 6) }, { BLACK, BLUE })
    equal({ portal:getCanvas():newImageData():getPixel(4, 6) }, { 0, 1, 0, 1 })
    canvas:renderTo(function() box(0, 0, 1, 0, 0) end)
    equal({ game:picture()(36, 2), game.pipeline:getStats().imageBytes }, { RED, 0 })
    canvas:release()
    equal(game:picture()(36, 2), RED)
end)

litAndUnlit("effects on layers", view, function(game, world)
    local pipeline, swap = game.pipeline, graphics.newShader(SWAP)
    local material = gfx.materials.create("swap", "void material(inout Surface s) { s.color = s.color.grba; }")
    square(world, 0, 0, 0, 1, { 1, 0, 0 })
    square(world, 32, 0, 0, 3, { 1, 0, 0 })
    game:on("Draw", function()
        pipeline:worldShader():at(2):attach()
        box(16, 0, 1, 0, 0)
    end)
    local function colors()
        local pixel = game:picture()
        return { pixel(4, 4), pixel(20, 4), pixel(36, 4), pixel(4, 92) }
    end
    for _, effect in ipairs({ swap, gfx.Material(material), { swap, swap, swap } }) do
        pipeline:setLayerEffect(2, effect)
        equal(colors(), { GREEN, GREEN, RED, BLACK })
        pipeline:setLayerEffect(2, effect, nil, { singleLayer = true })
        equal(colors(), { RED, GREEN, RED, BLACK })
    end
    pipeline:clearLayerEffect(2)
    equal(colors(), { RED, RED, RED, BLACK })
end)
