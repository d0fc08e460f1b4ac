-- The twin of ../lights.c: the map's normals go to a canvas, each light adds a quad to a second one, and the map is
-- then drawn times that.
local bench = require("bench")
local Map = require("map")

local WIDTH, HEIGHT, random = bench.WIDTH, bench.HEIGHT, bench.randomBelow

local NORMALS = [[
uniform Image normals;
vec4 effect(vec4 color, Image tiles, vec2 uv, vec2 pixel) { return Texel(normals, uv); }
]]

-- Lengths are in radii, and a light hangs a quarter of its radius high.
local LIGHT = [[
vec4 effect(vec4 color, Image normals, vec2 uv, vec2 pixel) {
    vec3 toLight = vec3(1.0 - 2.0 * uv.x, 2.0 * uv.y - 1.0, 0.25);
    vec3 normal = normalize(Texel(normals, pixel / love_ScreenSize.xy).rgb * 2.0 - 1.0);
    float strength = max(1.0 - dot(toLight.xy, toLight.xy), 0.0);
    return color * (strength * strength * max(dot(normal, normalize(toLight)), 0.0));
}
]]

local LIT = [[
uniform Image light;
vec4 effect(vec4 color, Image tiles, vec2 uv, vec2 pixel) {
    vec3 sum = Texel(light, pixel / love_ScreenSize.xy).rgb + 0.2;
    return vec4(linearToGammaFast(gammaToLinearFast(Texel(tiles, uv).rgb) * sum), 1.0);
}
]]

return function(count)
    local map = Map.load("bumpy128.tmx", "static")
    local normals = love.graphics.newCanvas(WIDTH, HEIGHT)
    local sum = love.graphics.newCanvas(WIDTH, HEIGHT, { format = "rgba32f" })
    local newShader = love.graphics.newShader
    local normalShader, lightShader, litShader = newShader(NORMALS), newShader(LIGHT), newShader(LIT)
    normalShader:send("normals", love.graphics.newImage(bench.readImage("bumpy_n.png")))
    litShader:send("light", sum)

    local radius, lights = count > 100 and 48 or 192, {}
    for i = 1, count do
        lights[i] = { x = random(WIDTH), y = random(HEIGHT), random(256) / 255, random(256) / 255, random(256) / 255 }
    end
    local batch = love.graphics.newSpriteBatch(normals, count, "stream")

    return function(frame)
        local started = bench.now()
        batch:clear()
        for _, light in ipairs(lights) do
            light.x = (light.x + 1) % WIDTH
            batch:setColor(light[1], light[2], light[3], 1)
            batch:add(light.x - radius, light.y - radius, 0, 2 * radius / WIDTH, 2 * radius / HEIGHT)
        end
        local x, y = WIDTH / 2 + frame, HEIGHT / 2

        bench.beginFrame(normals, x, y, 1)
        love.graphics.setShader(normalShader)
        map:draw(x, y, 1)

        bench.beginFrame(sum, x, y, 1)
        love.graphics.setShader(lightShader)
        love.graphics.setBlendMode("add", "premultiplied")
        love.graphics.draw(batch)

        bench.beginFrame(bench.screen, x, y, 1)
        love.graphics.setShader(litShader)
        map:draw(x, y, 1)
        return bench.finishFrame(started)
    end
end
