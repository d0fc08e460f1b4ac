-- Our side of draw.scene_lua: ../scenes.c as a Lua game, which draws to its window.
local bench = require("bench")
local movers = require("movers")
local tecs = require("tecs")
local tecs2d = require("tecs2d")

local gfx, Transform2D = tecs.gfx, tecs.ecs.Transform2D
local ACTOR, IMAGES, LABELS, TURN = 16, 8, 300, 1 / 32
local FLASH = "void material(inout Surface s) { s.color.rgb = mix(s.color.rgb, vec3(1), s.params.x); }"

local Speed = tecs.newFFIComponent({ name = "Speed", fields = { { "x", "float" }, { "y", "float" } } })
local kind, paused = bench.sizeName, false

local function dress(world, entity, i, image, flash)
    if kind == "shapes" then
        world:set(entity, i % 2 == 1 and gfx.Rectangle(ACTOR, ACTOR) or gfx.Circle(ACTOR / 2))
        world:set(entity, gfx.Tint(i % 6 / 5, i % 4 / 3, 1))
    else
        world:set(entity, gfx.Sprite({ image = image }))
    end
    if kind == "turned" then
        world:getMut(entity, Transform2D).rotation = i % 200 * TURN
    elseif kind == "translucent" then
        world:set(entity, gfx.Tint(1, 1, 1, (i % 3 + 2) / 5))
    elseif kind == "blends" and i % 10 == 0 then
        world:set(entity, gfx.Blend("add"))
    elseif kind == "materials" and i % 10 == 0 then
        world:set(entity, gfx.Material(flash, 0.6))
    end
end

local function populate(world, count)
    local images, flash = {}, gfx.materials.create("flash", FLASH)
    for i = 0, IMAGES - 1 do
        local name = ("sprite%d_%d.png"):format(ACTOR, i)
        images[i] = gfx.images.upload({ name = name, pixels = bench.readImage(name) })
    end
    local all = movers.new(count + LABELS, 1)
    for i = 0, count + (kind == "text" and LABELS or 0) - 1 do
        local mover = all[i]
        local z = i < count and 0 or 1
        local entity = world:spawn(Transform2D(mover.x, mover.y, z), Speed(mover.speedX, mover.speedY))
        if i < count then
            dress(world, entity, i, images[i % IMAGES], flash)
        else
            world:set(entity, gfx.Text({ size = 12 }))
        end
    end
end

local function addSystems(world)
    local moving, labels = world:query({ include = { Transform2D, Speed } }), world:query({ include = { gfx.Text } })
    local turn, score = kind == "turned" and TURN or 0, 0
    local function update()
        for archetype, length in moving:iter() do
            local at, speeds = archetype:get(Transform2D), archetype:read(Speed)
            for row = 1, length do
                movers.move(at[row], speeds[row].x, speeds[row].y)
                at[row].rotation = at[row].rotation + turn
            end
        end
        for archetype, length in labels:iter() do
            local texts = archetype:get(gfx.Text)
            for row = 1, length do
                score = score + 1
                texts[row].text = "Score " .. score
            end
        end
    end
    world:addSystem({
        phase = tecs.phases.Update,
        run = function()
            return paused or update()
        end,
    })
end

return function(count)
    local frame = tecs2d.run({
        game = function(world)
            local camera = world.resources[gfx.PIPELINE]:getCamera()
            camera:setPosition(bench.WIDTH / 2, bench.HEIGHT / 2)
            populate(world, count)
            addSystems(world)
        end,
    })()

    function bench.picture()
        local picture
        love.graphics.captureScreenshot(function(image)
            picture = image:getString()
        end)
        paused = true
        frame()
        return picture
    end

    return function()
        local started = bench.now()
        frame()
        return bench.finishFrame(started)
    end
end
