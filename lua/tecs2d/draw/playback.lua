-- Plays recorded commands into the canvases that the renderer borrows for its surfaces, and runs layers' shaders.
local commands = require("tecs2d.draw.commands")
local guards = require("tecs2d.draw.guards")
local recorder = require("tecs2d.draw.recorder")
local textures = require("tecs.gfx.textures")

local playback = {}

-- The canvases hold colours as the art has them, premultiplied, whether or not LÖVE is gamma-correct.
local ALL_SURFACES = [[
uniform Image MainTex, tecs_NormalMap;
uniform bool tecs_HasNormalMap, tecs_HasOrm, tecs_Premultiplied;
uniform float tecs_Lit;

void effect()
{
    vec4 color = unGammaCorrectColor(Texel(MainTex, VaryingTexCoord.xy) * VaryingColor);
    vec3 normal = vec3(0.5, 0.5, 1.0);
    if (tecs_HasNormalMap)
        normal = Texel(tecs_NormalMap, VaryingTexCoord.xy).rgb;
    float share = tecs_Premultiplied ? color.a : 1.0;
    love_Canvases[0] = vec4(color.rgb * tecs_Lit, color.a);
    love_Canvases[1] = vec4(normal * share, color.a);
    love_Canvases[2] = vec4(0.0, 0.0, 0.0, color.a);
    love_Canvases[3] = love_Canvases[4] = vec4(color.rgb * (1.0 - tecs_Lit), color.a);
    if (tecs_HasOrm)
        love_Canvases[3] = vec4(vec3(1.0, 128.0 / 255.0, 0.0) * share, color.a);
}
]]

-- Lists of surfaces. The unlit one is the last that is lent, which is the fourth or the fifth.
local LIT, SECOND, EMISSION = { 1 }, { 2 }, { 3 }
local ALL = { [1] = LIT, [4] = { 1, 2, 3, 4 }, [5] = { 1, 2, 3, 4, 5 } }
local UNLIT = { [4] = { 4 }, [5] = { 5 } }
local OF_OWN_SHADER = { [4] = { 1, 2, 4 }, [5] = { 1, 2, 5 } }

local COVERS = { alpha = true, replace = true }

---A pixel is the sum of its lit and its unlit colour, and a command is drawn into only one of them. By its blend mode,
---these are the modes in which it is drawn into the other, to have the right effect on the sum. Subtracting takes the
---command's own colour out again.
local ON_OTHER = {
    alpha = { "alpha", "subtract" },
    replace = { "replace", "subtract" },
    screen = { "screen", "subtract" },
    lighten = { "subtract" },
    add = {},
    multiply = { "multiply" },
    subtract = { "subtract" },
    darken = { "darken" },
}

local graphics ---@type table
local shaders = {}
local time = 0

---The canvases of each size. Views take turns, so those of one size share them.
---@type table<string, table>
local pools = {}
local pool ---@type table the one that is lent
local surfaceCount = 0

---What has been set, since setting it again would end LÖVE's batch.
local current = {}

---@param key integer|string
---@return any
local function canvasAt(key)
    local format = key == "stencil" and "stencil8" or "rgba8"
    pool.all[key] = pool.all[key] or graphics.newCanvas(pool.width, pool.height, { format = format, dpiscale = 1 })
    return pool.all[key]
end

---@param surfaces integer[]
local function bind(surfaces)
    if current.surfaces ~= surfaces then
        local targets = { depthstencil = recorder.usesStencil and canvasAt("stencil") or nil }
        for index, surface in ipairs(surfaces) do
            targets[index] = canvasAt(surface)
        end
        graphics.setCanvas(targets)
        current.surfaces = surfaces
    end
end

---@param source string
---@return any
local function builtIn(source)
    shaders[source] = shaders[source] or graphics.newShader(source)
    return shaders[source]
end

---@param shader any
---@param name string
---@param value any
local function sendIfDeclared(shader, name, value)
    if value ~= nil and shader:hasUniform(name) then
        shader:send(name, value)
    end
end

---@param shader any
---@param place DrawPlace
---@param premultiplied boolean
local function useShader(shader, place, premultiplied)
    local same = current.shader == shader and current.lit == place.lit and current.normalMap == place.normalMap
    if same and current.premultiplied == premultiplied then
        return
    end
    current.shader, current.premultiplied = shader, premultiplied
    current.lit, current.normalMap = place.lit, place.normalMap
    graphics.setShader(shader)
    if shader then
        sendIfDeclared(shader, "tecs_Lit", place.lit and 1 or 0)
        sendIfDeclared(shader, "tecs_HasNormalMap", place.normalMap ~= nil)
        sendIfDeclared(shader, "tecs_NormalMap", place.normalMap)
        sendIfDeclared(shader, "tecs_HasOrm", surfaceCount == 5)
        sendIfDeclared(shader, "tecs_Premultiplied", premultiplied)
        sendIfDeclared(shader, "tecs_Time", time)
    end
end

---@param mask? DrawMask
local function drawMask(mask)
    if mask and mask.earlier then
        drawMask(mask.earlier)
    else
        graphics.setScissor()
        graphics.clear(false, mask and tonumber(mask.start) or true, false)
    end
    if not mask then
        return
    end
    graphics.stencil(function()
        for _, command in ipairs(mask) do
            commands.applyStyle(command)
            graphics.setShader(command.style.shader or nil)
            if command.style.shader then
                guards.send(command.style.shader, command.uniforms)
            end
            commands.call(command)
        end
    end, mask.action, mask.value, true)
end

---@param command DrawCommand
local function applyStyle(command)
    local style, mask = command.style, command.mask or false
    if style.stencilMode ~= "always" and current.mask ~= mask then
        drawMask(command.mask)
        current.mask, current.style, current.lit = mask, nil, nil
    end
    if current.style ~= style then
        current.style = style
        commands.applyStyle(command)
        graphics.setStencilTest(style.stencilMode, style.stencilValue)
        graphics.setColorMask(style.red, style.green, style.blue, style.alpha)
    end
    if style.shader then
        guards.send(style.shader, command.uniforms)
    end
end

---@param command DrawCommand
---@param surfaces integer[]
---@param mode string
local function drawInto(command, surfaces, mode)
    bind(surfaces)
    graphics.setBlendMode(mode, command.style.alphaMode)
    commands.call(command)
end

---@param command DrawCommand
---@param surface integer[]
local function drawIntoOther(command, surface)
    for _, mode in ipairs(ON_OTHER[command.style.blendMode] or ON_OTHER.replace) do
        drawInto(command, surface, mode)
    end
end

---@param place DrawPlace
---@param command DrawCommand
local function play(place, command)
    local style = command.style
    local mode, shader, premultiplied = style.blendMode, style.shader, style.alphaMode == "premultiplied"
    applyStyle(command)
    if surfaceCount > 1 and not shader and COVERS[mode] then
        useShader(builtIn(ALL_SURFACES), place, premultiplied)
        return drawInto(command, ALL[surfaceCount], mode)
    end
    useShader(shader or graphics.isGammaCorrect() and builtIn(textures.ART_COLORS) or nil, place, premultiplied)
    if surfaceCount == 1 then
        return drawInto(command, LIT, mode)
    end
    if shader and shader == place.shader then
        drawInto(command, OF_OWN_SHADER[surfaceCount], mode)
    else
        drawInto(command, place.lit and LIT or UNLIT[surfaceCount], mode)
        drawIntoOther(command, place.lit and UNLIT[surfaceCount] or LIT)
    end
    if COVERS[mode] then
        drawIntoOther(command, EMISSION)
    end
end

---@param seconds number of game time
function playback.begin(seconds)
    graphics, time, commands.replaying = love.graphics, seconds, true
    graphics.push("all")
    graphics.setDepthMode()
end

---@param width integer
---@param height integer
---@param count integer
function playback.lend(width, height, count)
    local size = width .. "x" .. height
    pools[size] = pools[size] or { width = width, height = height, all = {} }
    pool, surfaceCount, current = pools[size], count, {}
    pool.used, commands.matrix = true, nil
    bind(ALL[count])
end

---@param place DrawPlace
function playback.draw(place)
    for _, command in ipairs(place) do
        play(place, command)
    end
end

---Runs shaders over the canvas that is lent, and leaves the result active.
---@param effect LayerShaders
function playback.effect(effect)
    textures.setCopyingState()
    guards.sendLatest()
    for index, shader in ipairs(effect.shaders) do
        local to = index % 2 + 1
        sendIfDeclared(shader, "tecs_Time", time)
        for name, value in pairs(effect.uniforms) do
            sendIfDeclared(shader, name, value)
        end
        bind(to == 1 and LIT or SECOND)
        graphics.setShader(shader)
        graphics.draw(canvasAt(3 - to))
    end
end

---Puts LÖVE's state back, and releases the canvases of sizes that no view has any more.
function playback.finish()
    graphics.pop()
    guards.sendLatest()
    for size, canvases in pairs(pools) do
        if canvases.used then
            canvases.used = false
        else
            pools[size] = nil
            for _, canvas in pairs(canvases.all) do
                canvas:release()
            end
        end
    end
end

return playback
