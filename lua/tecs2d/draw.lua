-- The Draw phase: love.graphics calls are recorded, and played back in the order of the entities, to be lit with them.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local pipelines = require("tecs.gfx.pipeline")
local hostcalls = require("tecs.world.hostcalls")
local playback = require("tecs2d.draw.playback")
local recorder = require("tecs2d.draw.recorder")
local tecs = require("tecs")
local textures = require("tecs.gfx.textures")

---@class tecs.Pipeline
local Pipeline = pipelines.Pipeline

local draw = {}

---@class DrawState
---@field world tecs.World
---@field active boolean
---@field layer? integer whose space the transform was last set to
---@field transform? any
---@field view? DrawView of that layer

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

---Applies all this, and sets the transform to the layer's space.
function WorldShader:attach()
    local state = check.self(self, builderMeta, "attach")._pipeline._draw
    if not (state and state.active) then
        check.raise("a world shader can be attached only in the Draw phase")
    end
    local handle = state.world._handle
    local layer = C.tecs_pipeline(handle).layers[self._layer]
    if self._layer ~= state.layer then
        local canvas = C.tecs_gfx_canvas(handle, self._layer)
        local m, screen = canvas.matrix, canvas.fromScreen
        state.layer = self._layer
        state.view = { width = canvas.width, height = canvas.height, scale = screen[0], x = screen[4], y = screen[5] }
        love.graphics.replaceTransform(
            state.transform:setMatrix(m[0], m[2], 0, m[4], m[1], m[3], 0, m[5], 0, 0, 1, 0, 0, 0, 0, 1)
        )
    end
    local shader = self._shader and checkShader(self._shader)
    love.graphics.setShader(shader)
    recorder.moveTo({
        layer = self._layer,
        z = self._z,
        x = self._x,
        y = self._y,
        lit = not (self._unlit or layer.unlit or layer.space == C.TECS_SPACE_SCREEN),
        normalMap = self._normalMap and checkTexture(self._normalMap),
        shader = shader,
        view = state.view,
    })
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

local step = ffi.new("tecs_host_step")

---Does the host's part of the frame that "gfx.scene" has begun.
---@param world tecs.World
local function finishScene(world)
    local handle = world._handle
    if C.tecs_gfx_host_step(handle, step) then
        playback.begin(C.tecs_time(handle).time)
        repeat
            if step.task == C.TECS_HOST_LEND then
                playback.lend(step.width, step.height, step.textures)
            elseif step.task == C.TECS_HOST_DRAW then
                playback.draw(recorder.places[step.number])
            else
                playback.effect(world.resources[tecs.gfx.PIPELINE]._effects[step.number])
            end
            if not step.continues then
                love.graphics.flushBatch()
            end
        until not C.tecs_gfx_host_step(handle, step)
        playback.finish()
    end
    recorder.clear()
    textures.fillCanvases(world, world.resources[tecs.gfx.PIPELINE]._cameras)
    hostcalls.flushCallbacks(world, "the scene")
end

---@param world tecs.World
---@return function begin the first system of Draw
---@return function finish the last
---@return function finishScene the system after "gfx.scene"
function draw.install(world)
    local pipeline = world.resources[tecs.gfx.PIPELINE]
    local state = { world = world, active = false }
    pipeline._draw = state
    recorder.install()
    local function begin()
        state.active, state.layer = hasDrawSystem(world), nil
        if state.active then
            state.transform = state.transform or love.math.newTransform()
            love.graphics.push("all")
            love.graphics.setScissor()
            love.graphics.setStencilTest()
            recorder.start(world)
            pipeline:detachWorldShader()
        end
    end
    local function finish()
        if state.active then
            state.active = false
            recorder.stop()
            love.graphics.pop()
        end
    end
    return begin, finish, function()
        finishScene(world)
    end
end

---Forgets what an error has kept from being drawn.
---@param world tecs.World
function draw.recover(world)
    world.resources[tecs.gfx.PIPELINE]._draw.active = false
    recorder.clear()
end

return draw
