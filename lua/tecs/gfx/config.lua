-- RenderConfig, checked and written into a tecs_render_config.
local check = require("tecs.check")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C

local config = {}

---@class tecs.LayerConfig
---@field name? string accepted wherever a layer's number is
---@field space? string "world", "virtual" or "screen"
---@field sortMode? string "topdown", "z" or "isometric"
---@field parallaxX? number
---@field parallaxY? number
---@field visible? boolean
---@field unlit? boolean

local LAYER = { name = "string?", space = "string?", sortMode = "string?", parallaxX = "number?" }
LAYER.parallaxY, LAYER.visible, LAYER.unlit = "number?", "boolean?", "boolean?"

---C points to these.
config.layerNames = {}

---@param c any a tecs_layer
---@param layer tecs.LayerConfig
---@param what string
function config.layer(c, layer, what)
    local fields = {}
    for key, value in pairs(check.options(layer, LAYER, what)) do
        fields[key] = value
    end
    if layer.visible ~= nil then
        fields.visible, fields.hidden = nil, not layer.visible
    end
    config.layerNames[layer.name or ""] = true
    marshal.fill(c, "tecs_layer", fields, what)
end

---@param list any
---@param count integer
---@param what string
---@return number ...
function config.numbers(list, count, what)
    for index = 1, count do
        check.type(check.type(list, "table", what)[index], "number", ("%s[%d]"):format(what, index))
    end
    return unpack(list, 1, count)
end

---@class tecs.Bloom
---@field enabled? boolean
---@field intensity? number 0.5 by default
---@field radius? number 1 by default
---@field threshold? number emission below it does not spread

---@class tecs.RenderConfig
---@field virtualHeight? number world units in view from top to bottom at zoom 1; by default the window's height
---@field pixelMode? boolean draws at that height, and enlarges by a whole number
---@field roughGeometry? boolean shapes are not antialiased
---@field disableInterpolation? boolean
---@field background? number[] red, green and blue
---@field lightingMode? string "deferred" or "none"
---@field ambientLight? number[] red, green and blue; white by default
---@field shadowsEnabled? boolean
---@field shadowHeight? number of an Occluder2D of height 1; 64 by default
---@field shadowSoftness? number
---@field bloom? tecs.Bloom
---@field layers? table<integer, tecs.LayerConfig> from 1, the furthest back, to 16
---@field cameraPosition? number[] the centre of the view
---@field zoom? number
---@field lerpingEnabled? boolean
---@field lerpSpeed? number
---@field worldBounds? number[] left, top, right and bottom, which the view stays inside
---@field clampToBounds? boolean true by default

local SAME_IN_C = {
    virtualHeight = "number?",
    pixelMode = "boolean?",
    roughGeometry = "boolean?",
    disableInterpolation = "boolean?",
    lightingMode = "string?",
    shadowHeight = "number?",
    shadowSoftness = "number?",
}
local RENDER = {
    background = "table?",
    ambientLight = "table?",
    shadowsEnabled = "boolean?",
    bloom = "table?",
    layers = "table?",
    cameraPosition = "table?",
    zoom = "number?",
    lerpingEnabled = "boolean?",
    lerpSpeed = "number?",
    worldBounds = "table?",
    clampToBounds = "boolean?",
}
for key, rule in pairs(SAME_IN_C) do
    RENDER[key] = rule
end

---Leaves what `render` does not give.
---@param c any a tecs_render_config
---@param render tecs.RenderConfig
---@param what string
function config.render(c, render, what)
    check.options(render, RENDER, what)
    for key in pairs(SAME_IN_C) do
        marshal.fill(c, "tecs_render_config", { [key] = render[key] }, what)
    end
    for _, key in ipairs({ "background", "ambientLight" }) do
        if render[key] then
            c[key].a, c[key].r, c[key].g, c[key].b = 1, config.numbers(render[key], 3, what .. "." .. key)
        end
    end
    for key, count in pairs({ cameraPosition = 2, worldBounds = 4 }) do
        config.numbers(render[key] or { 0, 0, 0, 0 }, count, what .. "." .. key)
    end
    if render.shadowsEnabled ~= nil then
        c.disableShadows = not render.shadowsEnabled
    end
    marshal.fill(c.bloom, "tecs_bloom", render.bloom or {}, what .. ".bloom")
    for number, layer in pairs(render.layers or {}) do
        check.integer(number, 1, C.TECS_LAYERS, ("each key of %s.layers"):format(what))
        config.layer(c.layers[number], layer, ("%s.layers[%d]"):format(what, number))
    end
end

return config
