-- What the window shows. It is 128 by 96, and the camera is placed so that world units are its pixels.
local harness = require("harness")
local play = require("play")
local tecs = require("tecs")
local equal, gfx, Transform2D, graphics = harness.equal, tecs.gfx, tecs.ecs.Transform2D, love.graphics

local BLACK, WHITE, RED, GREEN, BLUE = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }

local function view(render)
    render = render or {}
    render.cameraPosition = render.cameraPosition or { 64, 48 }
    return { render = render }
end

local function box(x, y, r, g, b)
    graphics.setColor(r, g, b)
    graphics.rectangle("fill", x, y, 16, 16)
end

local function square(world, x, y, layer, tint, ...)
    return world:spawn(Transform2D(x, y, 0, layer), gfx.Rectangle(16, 16), gfx.Pivot(0, 0), gfx.Tint(unpack(tint)), ...)
end

-- The sRGB byte of a linear value.
local function encoded(linear)
    return 255 * (linear <= 0.0031308 and linear * 12.92 or 1.055 * linear ^ (1 / 2.4) - 0.055)
end

play("love.graphics before and after the entities", view({ background = { 0.2, 0.4, 0.6 } }), function(game, world)
    local image = graphics.newImage(love.image.newImageData(1, 1, "rgba8", "\0\0\255\255"))
    square(world, 8, 0, 1, { 0.2, 0.6, 0.4 })
    game:on("PreRender", function() box(0, 0, 1, 0, 0) end)
    love.draw = function() box(16, 0, 0, 1, 0) end
    game:on("PostRender", function()
        graphics.setColor(1, 1, 1)
        graphics.draw(image, 24, 0, 0, 16, 16)
    end)
    for _ = 1, 2 do
        local pixel = game:picture()
        equal({ pixel(4, 4), pixel(12, 4), pixel(20, 4), pixel(28, 4) }, { RED, { 51, 153, 102 }, GREEN, BLUE })
        equal(pixel(60, 60), { 51, 102, 153 }, 1)
    end
end)

play("a crowd blends with what love.graphics drew before it", view(), function(game, world)
    for _ = 1, 200 do
        square(world, 40, 0, 1, { 0, 1, 0 })
    end
    square(world, 8, 0, 1, { 0, 0, 1 }, gfx.Blend("add"))
    game:on("PreRender", function() box(0, 0, 1, 0, 0) end)
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(12, 4), pixel(44, 4) }, { RED, { 255, 0, 255 }, GREEN })
end)

play("a map's background shows until the game chooses one", view(), function(game, world)
    graphics.setBackgroundColor(0, 0, 0)
    tecs.tiled.spawn(world, tecs.tiled.load("../assets/dusk.tmx"))
    equal(game:picture()(100, 80), { 0x10, 0x20, 0x30 }, 1)
    graphics.setBackgroundColor(1, 0, 0)
    equal(game:picture()(100, 80), RED)
end)

play("each frame starts clear, and from LÖVE's usual state", view(), function(game)
    love.draw = function()
        graphics.rectangle("fill", 0, 0, 4, 4)
        graphics.translate(50, 0)
        box(0, 0, 1, 0, 0)
        graphics.setScissor(0, 0, 1, 1)
    end
    game:frame()
    equal(game:picture()(2, 2), WHITE)
    love.draw = nil
    equal(game:picture()(55, 2), BLACK)
end)

play("a table component, drawn by a Render system", view(), function(game, world)
    local Spot = tecs.newComponent({ name = "Spot", container = {}, fields = { "x", "y" }, defaults = { 0, 0 } })
    local spots = world:query({ include = { Spot } })
    world:spawn(Spot(40, 30))
    game:on("Render", function()
        for archetype, count in spots:iter() do
            for row = 1, count do
                graphics.circle("fill", archetype:get(Spot)[row].x, archetype:get(Spot)[row].y, 10)
            end
        end
    end)
    local pixel = game:picture()
    equal({ pixel(46, 30), pixel(52, 30) }, { WHITE, BLACK })
end)

play("a tile chunk, and both ways to edit it", view(), function(game, world)
    local atlas = gfx.images.upload({ name = "two", width = 2, height = 1, pixels = "\255\255\0\255\0\0\255\255" })
    local chunk =
        gfx.TileChunk({ tileset = atlas, tileWidth = 1, tileHeight = 1, columns = 2, tiles = { 1, [256] = 2 } })
    local entity = world:spawn(Transform2D(0, 0, 0, 3, 0, 4, 4), chunk, gfx.Tint(1, 0.8, 1, 1))
    local pixel = game:picture()
    equal({ pixel(2, 2), pixel(6, 2), pixel(62, 62) }, { { 255, 204, 0 }, BLACK, BLUE })
    world:getMut(entity, gfx.TileChunk).tiles[2] = 2
    equal(game:picture()(6, 2), BLUE)
    world:get(entity, gfx.TileChunk).tiles[17] = 2
    world:set(entity, gfx.DirtyTileChunk)
    equal({ game:picture()(2, 6), world:has(entity, gfx.DirtyTileChunk) }, { BLUE, false })
    game:frame()
    equal({ game.pipeline:getStats().gridBytes, game.pipeline:getStats().instanceBytes }, { 0, 0 })
end)

play("a map, a sprite and the camera", view({ virtualHeight = 48, cameraPosition = { 32, 24 } }), function(game, world)
    local map = tecs.tiled.load("../assets/room.tmx")
    tecs.tiled.spawn(world, map)
    world:spawn(Transform2D(56, 40), gfx.Sprite(gfx.images.load("../assets/tiles.png"), 8, 0, 8, 8))
    local pixel = game:picture()
    equal({ pixel(8, 56), pixel(72, 40), pixel(112, 80), pixel(8, 8) }, { RED, BLUE, GREEN, BLACK })
    tecs.tiled.setTile(map, "ground", 0, 0, { tileset = 1, id = 1 })
    game.pipeline:getCamera():setPosition(24, 24)
    pixel = game:picture()
    equal({ pixel(8, 8), pixel(24, 8) }, { BLACK, GREEN })
end)

local LAYERS = { [1] = { name = "back" }, [2] = { name = "middle" }, [10] = { name = "hud", space = "virtual" } }
play("layers, clips and text", view({ layers = LAYERS }), function(game, world)
    square(world, 0, 0, 2, { 0, 1, 0 }, gfx.Clip(1))
    square(world, 0, 0, 1, { 1, 0, 0 })
    square(world, 100, 0, 10, { 0, 0, 1 })
    local text = world:spawn(Transform2D(0, 40), gfx.Text({ text = "█", size = 32 }))
    game.pipeline:setClip(1, { left = 0, top = 0, right = 8, bottom = 96 })
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(12, 4), pixel(10, 56), pixel(34, 56) }, { GREEN, RED, WHITE, BLACK })
    world:getMut(text, gfx.Text).text = "██"
    game.pipeline:setLayerVisibility("middle", false)
    game.pipeline:getCamera():setPosition(64, 52)
    pixel = game:picture()
    equal({ pixel(4, 4), pixel(4, 14), pixel(104, 14), pixel(34, 56) }, { RED, BLACK, BLUE, WHITE })
    equal(select(3, gfx.measureText(gfx.Text("a\nb"))), 2)
end)

play("bitmap fonts, spans, outlines and a typewriter", view({}), function(game, world)
    local pixels = ("\255"):rep(4 * 4 * 3) .. ("\0"):rep(4 * 4)
    local image = gfx.images.upload({ name = "letter", width = 4, height = 4, pixels = pixels })
    local font = gfx.fonts.stack({ gfx.fonts.grid({ image = image, cellWidth = 4, cellHeight = 4, characters = "[" }) })
    local text = gfx.Text({ text = gfx.text.escape("[") .. "[color=#f00][[[[", font = font, markup = true,
        size = 2 * gfx.fonts.nativeSize(font), typewriter = true, visible = 2,
        outline = 2, outlineColor = { 0, 0, 1, 1 } })
    world:spawn(Transform2D(8, 8), text)
    local pixel = game:picture()
    equal({ pixel(7, 9), pixel(9, 9), pixel(17, 9), pixel(28, 9) }, { BLUE, WHITE, RED, BLACK })
    equal({ gfx.text.length(text), gfx.text.offsetAt(text, 17, 0) }, { 3, 16 })
    equal({ gfx.text.caret(text, 16) }, { 16, 0, 8, 0, false })
    equal(gfx.text.selection(text, 0, 16), { { left = 0, top = 0, right = 16, bottom = 8 } })
    equal({ gfx.text.nextGrapheme("éa", 0), gfx.text.previousGrapheme("aé", 3) }, { 2, 1 })
end)

play("ambient light, a light and its shadow", view({ ambientLight = { 0.25, 0, 0 } }), function(game, world)
    world:spawn(Transform2D(64, 48), gfx.Rectangle(128, 96))
    square(world, 0, 80, 2, { 1, 1, 1 }, gfx.Unlit)
    local pixel = game:picture()
    local ambient = pixel(64, 48)[1]
    equal({ pixel(64, 48), pixel(4, 84) }, { { encoded(0.25), 0, 0 }, WHITE }, 1)
    world:spawn(Transform2D(64, 48), gfx.PointLight2D({ height = 16, radius = 200, r = 0, b = 0 }))
    square(world, 76, 40, 2, { 1, 1, 1 }, gfx.Occluder2D)
    pixel = game:picture()
    assert(pixel(64, 48)[2] > 240 and pixel(24, 48)[2] > 80, "the light")
    equal(pixel(104, 48), { ambient, 0, 0 }, 2)
    game.pipeline:disableLighting()
    equal(game:picture()(104, 48), WHITE)
end)

play("a material, immediate drawing and an effect", view(), function(game, world)
    local code = "void material(inout Surface surface) { surface.color.rgb *= surface.params.xyz; }"
    local dye = gfx.materials.create("dye", code)
    square(world, 0, 0, 1, { 1, 1, 1 }, gfx.Material(dye, 0, 1, 0))
    game:on("Update", function() game.pipeline:draw(Transform2D(40, 8), gfx.Circle(6), gfx.Tint(1, 0, 0)) end)
    love.draw = function() box(60, 0, 1, 1, 1) end
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(40, 8), pixel(64, 4) }, { GREEN, RED, WHITE })
    game:on("PostRender", function() game.pipeline:drawEffect(gfx.Material(dye, 0, 1, 1)) end)
    pixel = game:picture()
    equal({ pixel(40, 8), pixel(64, 4) }, { BLACK, { 0, 255, 255 } })
    harness.raises("broken", function() gfx.materials.create("broken", "void material(") end)
end)

play("love.graphics in Draw is sorted among the entities, and lit", view(), function(game, world)
    local pipeline = game.pipeline
    square(world, 0, 8, 2, { 1, 0, 0 })
    game:on("Draw", function()
        assert(pipeline:isDrawActive())
        pipeline:worldShader():at(2, 0, 0, 32):attach()
        box(0, 16, 0, 1, 0)
        pipeline:worldShader():at(2, 0, 0, 16):attach()
        box(0, 0, 0.2, 0.4, 1)
        pipeline:worldShader():at(1):unlit():attach()
        box(8, 8, 1, 1, 1)
        pipeline:detachWorldShader()
        box(40, 0, 1, 1, 1)
    end)
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(4, 12), pixel(4, 20) }, { { 51, 102, 255 }, RED, GREEN }, 1)
    equal({ pixel(12, 12), pixel(20, 12), pixel(44, 4) }, { RED, WHITE, WHITE })
    pipeline:setAmbientLight(0, 0.25, 0)
    pipeline:getCamera():setPosition(60, 48)
    pixel = game:picture()
    equal({ pixel(2, 20), pixel(8, 20), pixel(24, 12) }, { BLACK, { 0, encoded(0.25), 0 }, WHITE }, 1)
    harness.raises("only in the Draw phase", function() pipeline:worldShader():attach() end)
end)

play("Render draws by itself while RenderGroup is disabled", view(), function(game, world)
    local canvas = graphics.newCanvas()
    square(world, 0, 0, 1, { 1, 0, 0 })
    world:disablePhase(tecs.phases.RenderGroup)
    game:on("Last", function()
        graphics.setCanvas(canvas)
        graphics.clear()
        box(8, 0, 0, 0, 1)
        world:runPhase(tecs.phases.Render)
        graphics.setCanvas()
    end)
    game:frame()
    local image = canvas:newImageData()
    equal({ { image:getPixel(12, 4) }, { image:getPixel(20, 4) } }, { { 1, 0, 0, 1 }, { 0, 0, 1, 1 } })

    game:on("Draw", function() box(40, 0, 0, 1, 0) end)
    world:enablePhase(tecs.phases.Draw)
    game:frame()
    image = canvas:newImageData()
    equal({ { image:getPixel(4, 4) }, { image:getPixel(44, 4) } }, { { 1, 0, 0, 1 }, { 0, 1, 0, 1 } })
end)

play("the camera has the size of the scene's canvas", view({ worldBounds = { 0, 0, 500, 500 } }), function(game, world)
    local canvas, camera, corners = graphics.newCanvas(40, 20), game.pipeline:getCamera(), nil
    local bound = canvas
    world:spawn(Transform2D(0, 0), gfx.CameraTarget())
    game:on("Update", function() corners = { camera:getVisibleCorners() } end)
    game:on("PreRender", function() graphics.setCanvas(bound) end)
    game:on("PostRender", function() graphics.setCanvas() end)
    camera:setLerpingEnabled(false)
    game:frame(3)
    equal(corners, { 0, 0, 40, 20 })
    equal({ { camera:getPosition() }, { camera:toWorld(40, 20) } }, { { 20, 10 }, { 40, 20 } })

    bound = nil
    game:on("Last", function() -- a thumbnail
        graphics.setCanvas(canvas)
        world:runPhase(tecs.phases.Render)
        graphics.setCanvas()
    end)
    game:frame(3)
    equal(corners, { 0, 0, 128, 96 })
end)

play("the entities go to the active canvas, for a shader of LÖVE's", view(), function(game, world)
    local canvas = graphics.newCanvas()
    local swap =
        graphics.newShader("vec4 effect(vec4 c, Image image, vec2 at, vec2 p) { return Texel(image, at).grba; }")
    square(world, 0, 0, 1, { 1, 0, 0 })
    game:on("PreRender", function()
        graphics.setCanvas(canvas)
        graphics.clear()
    end)
    game:on("Draw", function() box(20, 0, 0, 1, 0) end)
    game:on("PostRender", function()
        graphics.setCanvas()
        graphics.setShader(swap)
        graphics.draw(canvas)
    end)
    local pixel = game:picture()
    equal({ pixel(4, 4), pixel(24, 4), pixel(4, 92) }, { GREEN, RED, BLACK })
end)

play(
    "in Draw: pixel mode, a virtual layer, and a shader of the game's",
    view({ virtualHeight = 48, pixelMode = true, layers = LAYERS }),
    function(game)
        local own = graphics.newShader([[void effect() {
        love_Canvases[0] = vec4(0.0, 0.0, 0.0, 1.0);
        love_Canvases[1] = vec4(0.5, 0.5, 1.0, 1.0);
        love_Canvases[2] = vec4(0.0, 0.0, 1.0, 1.0);
    }]])
        game:on("Draw", function()
            box(64, 48, 1, 0, 0)
            game.pipeline:worldShader():at("hud"):shader(own):attach()
            box(0, 0, 1, 1, 1)
        end)
        local pixel = game:picture()
        equal({ pixel(63, 50), pixel(64, 48), pixel(95, 79), pixel(96, 79) }, { BLACK, RED, RED, BLACK })
        equal({ pixel(31, 31), pixel(32, 31) }, { BLUE, BLACK })
    end
)

play(
    "in Draw: a normal map faces the light or turns from it",
    view({ ambientLight = { 0, 0, 0 } }),
    function(game, world)
        local white = graphics.newImage(love.image.newImageData(2, 1, "rgba8", ("\255"):rep(8)))
        local normals = love.image.newImageData(2, 1, "rgba8", "\255\128\128\255\0\128\128\255") -- right, then left
        normals = graphics.newImage(normals, { linear = true })
        normals:setFilter("nearest")
        world:spawn(Transform2D(100, 48), gfx.PointLight2D({ height = 1 }))
        game:on("Draw", function()
            game.pipeline:worldShader():normalMap(normals):attach()
            graphics.draw(white, 40, 40, 0, 16, 16)
        end)
        local pixel = game:picture()
        assert(pixel(48, 48)[1] > 150 and pixel(64, 48)[1] < 20)
    end
)

play("with the render group disabled, nothing is presented", view(), function(game, world)
    local presented = false
    world:disablePhase(tecs.phases.RenderGroup)
    graphics.captureScreenshot(function() presented = true end)
    game:frame()
    equal(presented, false)
    world:enablePhase(tecs.phases.RenderGroup)
    game:frame()
    equal(presented, true)
end)

play("a minimised window without pixels carries on, and then draws again", view(), function(game, world)
    local getSize, isMinimized, frames = love.graphics.getPixelDimensions, love.window.isMinimized, 0
    square(world, 0, 0, 1, { 1, 0, 0 })
    game:on("Draw", function()
        frames = frames + 1
        love.graphics.rectangle("fill", 40, 0, 8, 8)
    end)
    love.graphics.getPixelDimensions, love.window.isMinimized = function() return 0, 0 end, function() return true end
    local ok, failure = pcall(game.frame, game, 3)
    local x, y = game.pipeline:getCamera():toWorld(0, 0)
    love.graphics.getPixelDimensions, love.window.isMinimized = getSize, isMinimized
    assert(ok and x == x and y == y, failure)
    local pixel = game:picture()
    equal({ frames, pixel(2, 2), pixel(44, 4) }, { 4, { 255, 0, 0 }, { 255, 255, 255 } })
end)
