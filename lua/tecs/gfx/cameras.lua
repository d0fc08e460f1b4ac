-- The pipeline's methods for several cameras, and for effects on layers.
local ffi = require("ffi")
local check = require("tecs.check")
local config = require("tecs.gfx.config")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local camera = require("tecs.gfx.camera")
local hostcalls = require("tecs.world.hostcalls")
local pipelines = require("tecs.gfx.pipeline")
local textures = require("tecs.gfx.textures")

---@class tecs.Pipeline
local Pipeline = pipelines.Pipeline

---@param self tecs.Pipeline
---@param label string
---@return any
local function handleOf(self, label)
    return hostcalls.handle(pipelines.worldOf(self, label), label)
end

---Each name has one object, which finds its camera at each call, since a restore may remove it or bring it back.
---@param self tecs.Pipeline
---@param name? string
---@return tecs.Camera?
local function objectOf(self, name)
    if name and not self._cameras[name] then
        self._cameras[name] = camera.new(self._world, name)
    end
    return name and self._cameras[name]
end

---@param name? string the main camera's by default
---@return tecs.Camera # or nil if there is none of that name
function Pipeline:getCamera(name)
    local handle = name ~= nil and handleOf(self, "pipeline:getCamera")
    if not handle then
        pipelines.worldOf(self, "pipeline:getCamera")
        return self._cameras.main
    end
    local exists = C.tecs_camera_named(handle, check.text(name, "pipeline:getCamera: the name")) ~= nil
    return objectOf(self, exists and name or nil) --[[@as tecs.Camera]]
end

---@return tecs.Camera[] # as they were made, from the main one
function Pipeline:getCameras()
    local handle, list = handleOf(self, "pipeline:getCameras"), {}
    repeat
        local found = objectOf(self, marshal.string(C.tecs_camera_name_at(handle, #list)))
        list[#list + 1] = found
    until not found
    return list
end

---@param x number a screen position, such as the mouse's
---@param y number
---@return tecs.Camera? # the topmost that shows there
function Pipeline:getCameraAt(x, y)
    local label = "pipeline:getCameraAt"
    local name = C.tecs_camera_under(handleOf(self, label), marshal.number(x, label), marshal.number(y, label))
    return (objectOf(self, marshal.string(name)))
end

---@return tecs.Camera? # the one that the Draw phase is running for
function Pipeline:getDrawCamera()
    return (objectOf(self, marshal.string(C.tecs_drawing_camera(handleOf(self, "pipeline:getDrawCamera")))))
end

---@class tecs.CameraConfig
---@field position? number[] the centre of the view
---@field zoom? number
---@field viewport? number[] x, y, width and height; see camera:setViewport
---@field layers? (integer|string)[] those that it shows; all by default
---@field layerRange? integer[] the first and the last of them
---@field layerMask? integer or a bit for each
---@field image? integer for it to draw into, in place of the window
---@field imageSize? integer[] the width and height of a new such image, which has the camera's name
---@field canvas? any a LÖVE Canvas, which gets a copy of a new image of its size
---@field virtualWidth? number the world units that it shows at zoom 1
---@field virtualHeight? number
---@field order? integer
---@field active? boolean
---@field transparent? boolean
---@field disableDrawPhase? boolean
---@field lerpingEnabled? boolean
---@field lerpSpeed? number
---@field worldBounds? number[] left, top, right and bottom

local PASSED_ON = { zoom = "number?", image = "number?", virtualWidth = "number?", virtualHeight = "number?" }
PASSED_ON.order, PASSED_ON.transparent, PASSED_ON.disableDrawPhase = "number?", "boolean?", "boolean?"

local CONFIG = { position = "table?", viewport = "table?", layers = "table?", layerRange = "table?" }
CONFIG.layerMask, CONFIG.imageSize, CONFIG.active = "number?", "table?", "boolean?"
CONFIG.canvas = "userdata?"
CONFIG.lerpingEnabled, CONFIG.lerpSpeed, CONFIG.worldBounds = "boolean?", "number?", "table?"
for key, kind in pairs(PASSED_ON) do
    CONFIG[key] = kind
end

---@param world tecs.World
---@param settings tecs.CameraConfig
---@param label string
---@return integer?
local function maskOf(world, settings, label)
    if settings.layers then
        return camera.maskOfList(world, settings.layers, label .. ": 'layers'")
    elseif settings.layerRange then
        return camera.maskOfRange(world, settings.layerRange[1], settings.layerRange[2])
    end
    return settings.layerMask and check.integer(settings.layerMask, 0, C.TECS_ALL_LAYERS, label .. ": 'layerMask'")
end

---A name in use keeps its camera, which starts afresh.
---@param name string
---@param settings? tecs.CameraConfig
---@return tecs.Camera
function Pipeline:newCamera(name, settings)
    local label = "pipeline:newCamera"
    local world = pipelines.worldOf(self, label)
    settings = check.options(settings or {}, CONFIG, label)
    local fields = { name = check.text(name, label .. ": the name"), inactive = settings.active == false }
    for key in pairs(PASSED_ON) do
        fields[key] = settings[key]
    end
    if settings.zoom and (settings.zoom <= 0 or settings.zoom ~= settings.zoom) then
        check.refuse(settings.zoom, label .. ": 'zoom'", "above 0")
    end
    fields.layers, fields.viewport = maskOf(world, settings, label), settings.viewport
    fields.x, fields.y = config.numbers(settings.position or { 0, 0 }, 2, label .. ": position")
    fields.imageWidth, fields.imageHeight = config.numbers(settings.imageSize or { 0, 0 }, 2, label .. ": imageSize")
    if settings.canvas then
        textures.check(check.object(settings.canvas, "Canvas", "getMSAA", label .. ": 'canvas'"), label .. ": 'canvas'")
        fields.imageWidth, fields.imageHeight = settings.canvas:getPixelDimensions()
    end
    config.numbers(settings.worldBounds or { 0, 0, 0, 0 }, 4, label .. ": worldBounds")
    local options = marshal.fill(ffi.new("tecs_camera_options"), "tecs_camera_options", fields, label)
    C.tecs_camera_create_raw(handleOf(self, label), options)
    hostcalls.flushCallbacks(world, label)
    local made = assert(objectOf(self, name))
    made._canvas = settings.canvas or false
    camera.configureMotion(made, settings)
    if fields.layers == 0 then -- which C takes for the default
        made:setLayerMask(0)
    end
    return made
end

jit.off(Pipeline.newCamera) -- compiled code could free the name while C still reads it

---@param name string
function Pipeline:removeCamera(name)
    local label = "pipeline:removeCamera"
    C.tecs_camera_remove(handleOf(self, label), check.text(name, label .. ": the name"))
    hostcalls.flushCallbacks(self._world, label)
end

---@class LayerShaders
---@field shaders any[]
---@field uniforms table<string, any>

---Runs an effect over a layer and all behind it, after lighting.
---@param layer any its number or its name
---@param effect any a Material, a Shader of LÖVE's, or a list of Shaders
---@param uniforms? table for the Shaders, by name; it is read in each frame
---@param options? table with `singleLayer = true`, the layers behind are left alone
function Pipeline:setLayerEffect(layer, effect, uniforms, options)
    local label = "pipeline:setLayerEffect"
    local number, c, shaders = pipelines.layerNumber(self, layer), ffi.new("tecs_layer_effect"), nil
    c.singleLayer = check.options(options or {}, { singleLayer = "boolean?" }, label).singleLayer or false
    check.type(uniforms or {}, "table", label .. ": the uniforms")
    if type(effect) == "userdata" or (type(effect) == "table" and not getmetatable(effect) and effect[1]) then
        shaders, c.byHost = {}, true
        for index, shader in ipairs(type(effect) == "table" and effect or { effect }) do
            shaders[index] = check.object(shader, "Shader", "getWarnings", label .. ": the shader")
        end
    else
        local material = kinds.struct(effect, "Material", label .. ": the effect")
        c.material = marshal.writers.tecs_material(material.id, label .. ": the material")
        c.p0, c.p1, c.p2, c.p3 = material.p0, material.p1, material.p2, material.p3
    end
    C.tecs_set_layer_effect_raw(handleOf(self, label), number, c)
    hostcalls.flushCallbacks(self._world, label)
    self._effects[number] = shaders and { shaders = shaders, uniforms = uniforms or {} } or self._effects[number]
end

---@param layer any
function Pipeline:clearLayerEffect(layer)
    local number = pipelines.layerNumber(self, layer)
    C.tecs_set_layer_effect_raw(handleOf(self, "pipeline:clearLayerEffect"), number, ffi.new("tecs_layer_effect"))
end
