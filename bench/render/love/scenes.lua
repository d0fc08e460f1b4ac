-- The twins of ../scenes.c. Each scene is one draw, besides its labels: shapes are images too, and the material is a
-- shader for all quads, whose vertex colour says how much it does.
local bench = require("bench")
local movers = require("movers")
local quads = require("quads")

local ACTOR, LABELS, TURN = 16, 300, 1 / 32
local abs, band, cos, floor, sin = math.abs, require("bit").band, math.cos, math.floor, math.sin

local FLASH = [[
vec4 effect(vec4 color, Image atlas, vec2 uv, vec2 pixel) {
    vec4 texel = Texel(atlas, uv);
    return vec4(mix(texel.rgb, texel.aaa, color.r), texel.a);
}
]]

---The premultiplied colour of each drawable, by its number.
local colors = {
    translucent = function(i)
        local alpha = (i % 3 + 2) / 5
        return alpha, alpha, alpha, alpha
    end,
    blends = function(i)
        return 1, 1, 1, i % 10 == 0 and 0 or 1
    end,
    materials = function(i)
        return i % 10 == 0 and 0.6 or 0, 1, 1, 1
    end,
    shapes = function(i)
        return i % 6 / 5, i % 4 / 3, 1, 1
    end,
}

---Discs and squares in turn. A disc has a smooth edge.
local function paintShapes(x, y)
    local distance = math.sqrt((x % ACTOR + 0.5 - ACTOR / 2) ^ 2 + (y + 0.5 - ACTOR / 2) ^ 2)
    local alpha = floor(x / ACTOR) % 2 == 1 and 1 or math.min(math.max(ACTOR / 2 + 0.5 - distance, 0), 1)
    return alpha, alpha, alpha, alpha
end

local function newLabels()
    local labels, score = movers.new(LABELS, 1), 0
    love.graphics.setNewFont(love.filesystem.newFileData(bench.readFile("font.ttf"), "font.ttf") --[[@as any]], 12)
    return function()
        love.graphics.setBlendMode("alpha")
        for i = 0, LABELS - 1 do
            local label = labels[i]
            movers.move(label, label.speedX, label.speedY)
            score = score + 1
            love.graphics.print("Score " .. score, floor(label.x + 0.5), floor(label.y + 0.5))
        end
    end
end

return function(count)
    local kind, all, atlas = bench.sizeName, movers.new(count, 1), quads.readAtlas(ACTOR)
    local colorOf, turned, drawLabels = colors[kind], kind == "turned", kind == "text" and newLabels()
    if kind == "shapes" then
        atlas:mapPixel(paintShapes)
    end
    love.graphics.setShader(kind == "materials" and love.graphics.newShader(FLASH) or nil)
    local batch = quads.new(love.graphics.newImage(atlas), count, colorOf ~= nil)
    local entries, sort = movers.newOrder(count)
    local turns = require("ffi").new("struct { float angle, cos, sin; }[?]", count) --[[@as table]]

    return function(frame)
        local started = bench.now()
        for i = 0, count - 1 do
            local mover, bottom = all[i], 0
            movers.move(mover, mover.speedX, mover.speedY)
            if turned then
                local turn, angle = turns[i], (i % 200 + frame + 1) * TURN
                turn.angle, turn.cos, turn.sin = angle, cos(angle), sin(angle)
                bottom = (abs(turn.cos) + abs(turn.sin)) * ACTOR / 2
            end
            entries[i].key, entries[i].index = (mover.y + bottom) * movers.KEYS_PER_PIXEL, i
        end
        sort(count)
        for n = 0, count - 1 do
            local i = entries[n].index
            if colorOf then
                batch.setColor(n, colorOf(i))
            end
            local image, mover, turn = band(i, quads.IMAGES - 1), all[i], turns[i]
            if turned then
                batch.setTurned(n, image, mover.x, mover.y, turn.angle, turn.cos, turn.sin)
            else
                batch.set(n, image, mover.x, mover.y)
            end
        end
        batch.upload(count)

        bench.beginFrame(bench.screen, bench.WIDTH / 2, bench.HEIGHT / 2, 1)
        love.graphics.setBlendMode("alpha", "premultiplied")
        love.graphics.draw(batch.drawable)
        if drawLabels then
            drawLabels()
        end
        return bench.finishFrame(started)
    end
end
