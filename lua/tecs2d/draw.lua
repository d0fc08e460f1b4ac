-- The Draw phase: love.graphics calls go to canvases of the renderer's, and are lit and sorted among the entities.
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local pipelines = require("tecs.gfx.pipeline")
local hostcalls = require("tecs.world.hostcalls")
local tecs = require("tecs")

---@class tecs.Pipeline
local Pipeline = pipelines.Pipeline

local draw = {}

-- The canvases hold colours as the art has them, premultiplied, whether or not LÖVE is gamma-correct.
local SHADER = [[
uniform Image MainTex, tecs_NormalMap;
uniform bool tecs_HasNormalMap;
uniform float tecs_Lit;

void effect()
{
    vec4 color = unGammaCorrectColor(Texel(MainTex, VaryingTexCoord.xy) * VaryingColor);
    if (color.a < 0.5 / 255.0)
        discard;
    vec3 normal = vec3(0.5, 0.5, 1.0);
    if (tecs_HasNormalMap)
        normal = Texel(tecs_NormalMap, VaryingTexCoord.xy).rgb;
    love_Canvases[0] = vec4(color.rgb * tecs_Lit, color.a);
    love_Canvases[1] = vec4(normal, color.a);
    love_Canvases[2] = vec4(color.rgb * (1.0 - tecs_Lit), color.a);
}
]]

---@class DrawState
---@field world tecs.World
---@field active boolean
---@field shader? any
---@field canvases? table
---@field transform? any

---Says where what is drawn next lies among the entities, and how it is shaded.
---@class tecs.WorldShader
---@field [string] any
local WorldShader = {}
local builderMeta = { __index = WorldShader, _shown = "a world shader" }

---@param texture any
---@return any
local function checkTexture(texture)
    if check.object(texture, "Texture", "getTextureType", "the normal map"):getTextureType() ~= "2d" then
        check.refuse(texture, "the normal map", "a 2D texture")
    end
    return texture
end

---@param shader any
---@return any
local function checkShader(shader)
    return (check.object(shader, "Shader", "getWarnings", "the shader"))
end

---@param layer any its number or its name
---@param z? number
---@param x? number for an isometric layer
---@param bottomY? number for a top-down layer
---@return tecs.WorldShader
function WorldShader:at(layer, z, x, bottomY)
    self._layer = pipelines.layerNumber(check.self(self, builderMeta, "at")._pipeline, layer)
    self._z, self._x = check.type(z or 0, "number", "at: 'z'"), check.type(x or 0, "number", "at: 'x'")
    self._y = check.type(bottomY or 0, "number", "at: 'bottomY'")
    return self
end

---@return tecs.WorldShader
function WorldShader:unlit()
    check.self(self, builderMeta, "unlit")._unlit = true
    return self
end

---@param texture any with the same coordinates as what is drawn; made with `linear = true` in a gamma-correct game
---@return tecs.WorldShader
function WorldShader:normalMap(texture)
    check.self(self, builderMeta, "normalMap")._normalMap = checkTexture(texture)
    return self
end

---@param shader any writes the lit colour, the normal and the unlit colour to love_Canvases, each with the alpha
---@return tecs.WorldShader
function WorldShader:shader(shader)
    check.self(self, builderMeta, "shader")._shader = checkShader(shader)
    return self
end

---@param shader any
---@param name string
---@param value any
local function sendIfDeclared(shader, name, value)
    if value ~= nil and shader:hasUniform(name) then
        shader:send(name, value)
    end
end

---Applies all this, and sets the transform to the layer's space.
function WorldShader:attach()
    local state = check.self(self, builderMeta, "attach")._pipeline._draw
    if not (state and state.active) then
        check.raise("a world shader can be attached only in the Draw phase")
    end
    local graphics, handle = love.graphics, state.world._handle
    local shader = self._shader and checkShader(self._shader) or state.shader
    local normalMap = self._normalMap and checkTexture(self._normalMap)
    local layer = C.tecs_pipeline(handle).layers[self._layer]
    graphics.flushBatch()
    C.tecs_gfx_place(handle, self._layer, self._z, self._x, self._y)
    hostcalls.flushCallbacks(state.world, "attach")
    local m = C.tecs_gfx_canvas(handle, self._layer).matrix
    if self._layer ~= state.layer then
        state.layer = self._layer
        graphics.replaceTransform(
            state.transform:setMatrix(m[0], m[2], 0, m[4], m[1], m[3], 0, m[5], 0, 0, 1, 0, 0, 0, 0, 1)
        )
    end
    graphics.setShader(shader)
    sendIfDeclared(shader, "tecs_Lit", (self._unlit or layer.unlit or layer.space == C.TECS_SPACE_SCREEN) and 0 or 1)
    sendIfDeclared(shader, "tecs_HasNormalMap", normalMap ~= nil)
    sendIfDeclared(shader, "tecs_NormalMap", normalMap)
    sendIfDeclared(shader, "tecs_Time", C.tecs_time(handle).time)
end

---In the Draw phase: `pipeline:worldShader():at(layer, z, x, bottomY):attach()`, and then love.graphics calls.
---@return tecs.WorldShader
function Pipeline:worldShader()
    pipelines.worldOf(self, "pipeline:worldShader")
    return setmetatable({ _pipeline = self, _layer = 1, _z = 0, _x = 0, _y = 0 }, builderMeta)
end

---Goes back to how the Draw phase begins: lit, and on layer 1 in front of all its entities.
function Pipeline:detachWorldShader()
    Pipeline.worldShader(self):at(1, math.huge):attach()
end

---@return boolean # whether the Draw phase is running
function Pipeline:isDrawActive()
    pipelines.worldOf(self, "pipeline:isDrawActive")
    return self._draw ~= nil and self._draw.active
end

---@param state DrawState
---@return table # for setCanvas
local function canvasesOf(state)
    local size, canvases = C.tecs_gfx_canvas(state.world._handle, 1), state.canvases
    local width, height = math.max(size.width, 1), math.max(size.height, 1)
    if canvases and canvases[1]:getWidth() == width and canvases[1]:getHeight() == height then
        return canvases
    end
    C.tecs_gfx_forget_canvas(state.world._handle) -- if an error has kept the last frame from being drawn
    for _, canvas in pairs(canvases or {}) do
        canvas:release()
    end
    local function newCanvas(format)
        return love.graphics.newCanvas(width, height, { format = format, readable = true, dpiscale = 1 })
    end
    state.canvases =
        { newCanvas("rgba8"), newCanvas("rgba8"), newCanvas("rgba8"), depthstencil = newCanvas("depth32f") }
    return state.canvases
end

---@param world tecs.World
---@return boolean # whether the game has a system in Draw
local function hasDrawSystem(world)
    for name, system in pairs(world._systems) do
        if system.phase == C.TECS_DRAW and name ~= "love.beginDraw" and name ~= "love.endDraw" then
            return true
        end
    end
    return false
end

---@param world tecs.World
---@return function begin the first system of Draw
---@return function finish the last
function draw.install(world)
    local pipeline = world.resources[tecs.gfx.PIPELINE]
    local state = { world = world, active = false }
    pipeline._draw = state
    local function begin()
        state.active, state.layer = hasDrawSystem(world), nil
        if state.active then
            state.shader = state.shader or love.graphics.newShader(SHADER)
            state.transform = state.transform or love.math.newTransform()
            love.graphics.push("all")
            love.graphics.setScissor()
            love.graphics.setCanvas(canvasesOf(state))
            love.graphics.clear(0, 0, 0, 0, false, 1)
            love.graphics.setDepthMode("lequal", true)
            pipeline:detachWorldShader()
        end
    end
    local function finish()
        if state.active then
            state.active = false
            love.graphics.pop()
        end
    end
    return begin, finish
end

return draw
