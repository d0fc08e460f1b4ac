-- The object at world.resources[gfx.PIPELINE]: scaling, layers, lighting and time.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local config = require("tecs.gfx.config")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local camera = require("tecs.gfx.camera")
local hostcalls = require("tecs.world.hostcalls")
local variadic = require("tecs.ffi.variadic")

---How the picture is made. Where a method takes a layer, that is its number or its name.
---@class tecs.Pipeline
---@field [string] any
local Pipeline = {}
local meta = { __index = Pipeline, _shown = "a pipeline" }

local pipeline = { KEY = { name = "tecs.gfx.PIPELINE" }, Pipeline = Pipeline }

---@param self any
---@param label string
---@return tecs.World
local function worldOf(self, label)
    return check.self(self, meta, label)._world
end
pipeline.worldOf = worldOf

---@param self tecs.Pipeline
---@return any # its tecs_render_config
local function configOf(self)
    return C.tecs_pipeline(hostcalls.handle(worldOf(self, "a pipeline's method"), "pipeline"))
end

---@param self tecs.Pipeline
---@param layer integer|string
---@return integer
function pipeline.layerNumber(self, layer)
    return (config.layerNumber(worldOf(self, "a pipeline's method"), layer))
end

---@param self tecs.Pipeline
---@param layer integer|string
---@return any # its tecs_layer
local function layerOf(self, layer)
    return configOf(self).layers[pipeline.layerNumber(self, layer)]
end

local METHOD = { owner = worldOf }
Pipeline.getStats = bind("tecs_gfx_stats", "pipeline:getStats", METHOD)
Pipeline.setClip = bind("tecs_set_clip", "pipeline:setClip", METHOD)
Pipeline.skipInterpolation = bind("tecs_skip_interpolation", "pipeline:skipInterpolation", METHOD)
Pipeline.setTimeScale = bind("tecs_set_time_scale", "pipeline:setTimeScale", METHOD)
Pipeline.getTimeScale = bind("tecs_time_scale", "pipeline:getTimeScale", METHOD)
local drawEffect = bind("tecs_draw_effect_raw", "pipeline:drawEffect", METHOD)

---@return number # seconds of game time so far
function Pipeline:getTime()
    return C.tecs_time(hostcalls.handle(worldOf(self, "pipeline:getTime"), "pipeline:getTime")).time
end

---@param r number
---@param g number
---@param b number
function Pipeline:setAmbientLight(r, g, b)
    local light, what = configOf(self).ambientLight, "pipeline:setAmbientLight: each channel"
    light.r, light.g, light.b = marshal.number(r, what), marshal.number(g, what), marshal.number(b, what)
end

---@return number r
---@return number g
---@return number b
function Pipeline:getAmbientLight()
    local light = configOf(self).ambientLight
    return light.r, light.g, light.b
end

function Pipeline:enableLighting()
    configOf(self).lightingMode = C.TECS_LIGHTING_DEFERRED
end

function Pipeline:disableLighting()
    configOf(self).lightingMode = C.TECS_LIGHTING_NONE
end

---@return boolean
function Pipeline:isLightingEnabled()
    return configOf(self).lightingMode == C.TECS_LIGHTING_DEFERRED
end

---@param enabled boolean
function Pipeline:setShadowsEnabled(enabled)
    configOf(self).disableShadows = not check.type(enabled, "boolean", "pipeline:setShadowsEnabled: the argument")
end

---@param bloom tecs.Bloom the fields to change
function Pipeline:setBloom(bloom)
    marshal.fill(configOf(self).bloom, "tecs_bloom", bloom, "pipeline:setBloom")
end

---@return tecs.Bloom
function Pipeline:getBloom()
    return (marshal.table(configOf(self).bloom, "tecs_bloom"))
end

---@param height number 0 is the window's
function Pipeline:setVirtualHeight(height)
    configOf(self).virtualHeight = check.type(height, "number", "pipeline:setVirtualHeight: the height")
end

---@return number
function Pipeline:getVirtualHeight()
    return configOf(self).virtualHeight
end

---@param width number 0 follows from the height
function Pipeline:setVirtualWidth(width)
    configOf(self).virtualWidth = check.type(width, "number", "pipeline:setVirtualWidth: the width")
end

---@return number
function Pipeline:getVirtualWidth()
    return configOf(self).virtualWidth
end

---@param enabled boolean
function Pipeline:setPixelMode(enabled)
    configOf(self).pixelMode = check.type(enabled, "boolean", "pipeline:setPixelMode: the argument")
end

---@return boolean
function Pipeline:getPixelMode()
    return configOf(self).pixelMode
end

---@param enabled boolean
function Pipeline:setRoughGeometry(enabled)
    configOf(self).roughGeometry = check.type(enabled, "boolean", "pipeline:setRoughGeometry: the argument")
end

---@return boolean
function Pipeline:getRoughGeometry()
    return configOf(self).roughGeometry
end

---@param layer any
---@param settings tecs.LayerConfig the fields to change
function Pipeline:configureLayer(layer, settings)
    config.layer(layerOf(self, layer), settings, "pipeline:configureLayer")
end

---@param layer any
---@return tecs.LayerConfig
function Pipeline:getLayer(layer)
    local settings = marshal.table(layerOf(self, layer), "tecs_layer")
    settings.visible, settings.hidden = not settings.hidden, nil
    return settings
end

---@param layer any
---@param visible boolean
function Pipeline:setLayerVisibility(layer, visible)
    layerOf(self, layer).hidden = not check.type(visible, "boolean", "pipeline:setLayerVisibility: 'visible'")
end

---@param layer any
---@return boolean
function Pipeline:isLayerVisible(layer)
    return not layerOf(self, layer).hidden
end

---@param layer any
---@param unlit boolean
function Pipeline:setLayerUnlit(layer, unlit)
    layerOf(self, layer).unlit = check.type(unlit, "boolean", "pipeline:setLayerUnlit: 'unlit'")
end

---@param layer any
---@return boolean
function Pipeline:isLayerUnlit(layer)
    return layerOf(self, layer).unlit
end

---@param layer any
---@param x number
---@param y? number the same as x by default
function Pipeline:setLayerParallax(layer, x, y)
    check.type(x, "number", "pipeline:setLayerParallax: 'x'")
    config.layer(layerOf(self, layer), { parallaxX = x, parallaxY = y or x }, "pipeline:setLayerParallax")
end

---@param layer any
---@return number x
---@return number y
function Pipeline:getLayerParallax(layer)
    local settings = layerOf(self, layer)
    return settings.parallaxX, settings.parallaxY
end

---@param layer any
---@param mode string "topdown", "z" or "isometric"
function Pipeline:setLayerSortMode(layer, mode)
    layerOf(self, layer).sortMode = marshal.writers.tecs_sort(mode, "pipeline:setLayerSortMode: the mode")
end

---@param layer any
---@return string
function Pipeline:getLayerSortMode(layer)
    return (marshal.readers.tecs_sort(layerOf(self, layer).sortMode))
end

local drawers = variadic("pipeline:draw", C.tecs_lua_draw, function(world, _, label)
    hostcalls.flushCallbacks(world, label)
end)

---Draws, for this frame only, what an entity with these components would show.
---@param ... any
function Pipeline:draw(...)
    drawers[select("#", ...)](worldOf(self, "pipeline:draw"), ...)
end

---In PostRender: runs a material over the whole picture so far.
---@param material any a Material
function Pipeline:drawEffect(material)
    local flush = worldOf(self, "pipeline:drawEffect")._afterSystem
    if flush then
        flush()
    end
    drawEffect(self, material)
end

---Makes the pipeline object of a world whose renderer is installed.
---@param world tecs.World
---@param render tecs.RenderConfig
---@return tecs.Pipeline
function pipeline.attach(world, render)
    -- At installation a zero means the default, so what the game really gave as 0 is written again.
    config.render(C.tecs_pipeline(world._handle), render, "render")
    local main = camera.new(world, "main")
    camera.configureMotion(main, render)
    main:setPosition(unpack(render.cameraPosition or { 0, 0 }))
    main:setZoom(render.zoom or 1)
    world.resources[pipeline.KEY] = setmetatable({ _world = world, _cameras = { main = main }, _effects = {} }, meta)
    return world.resources[pipeline.KEY]
end

---Gives a world of tecs.newWorld a pipeline and a camera that draw nothing, for tests of a game's logic.
---@param options table a RenderConfig, with `world`, and the window's `width` and `height`
---@return tecs.Pipeline
function pipeline.new(options)
    local label, render, c = "tecs.gfx.newPipeline", {}, ffi.new("tecs_render_config")
    for key, value in pairs(check.type(options, "table", label)) do
        render[key] = value
    end
    local handle, size = hostcalls.handle(render.world, label), { width = 800, height = 600 }
    size.width, size.height = render.width or size.width, render.height or size.height
    render.world, render.width, render.height = nil, nil, nil
    config.render(c, render, label)
    if C.tecs_gfx_install(handle, c) then
        C.tecs_gfx_set_target(
            handle,
            marshal.fill(ffi.new("tecs_target", { noContext = true }), "tecs_target", size, label)
        )
    end
    hostcalls.flushCallbacks(options.world, label)
    return (pipeline.attach(options.world, render))
end

return pipeline
