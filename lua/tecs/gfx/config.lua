-- RenderConfig, checked and written into a tecs_render_config.
local check = require("tecs.check")
local hostcalls = require("tecs.world.hostcalls")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")
local settings = require("tecs.ffi.settings")

local C = native.C
local config = {}

---@class tecs.LayerConfig
---@field name? string accepted wherever a layer's number is
---@field visible? boolean
---@field [string] any the other fields of tecs_layer

local LAYER = settings.define("tecs.LayerConfig", "tecs_layer", {
    omit = { "hidden" },
    extra = { visible = "boolean?" },
})

---Keeps the names of layers from being collected, since C points to them.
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

---@param world tecs.World
---@param layer integer|string
---@return integer
function config.layerNumber(world, layer)
    if type(layer) ~= "string" then
        return (check.integer(layer, 1, C.TECS_LAYERS, "the layer"))
    end
    local number = C.tecs_layer_named(hostcalls.handle(world, "pipeline"), layer)
    return number ~= 0 and number or check.raise("no layer is called '%s'", layer)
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
---@field [string] any the fields of tecs_bloom

settings.define("tecs.Bloom", "tecs_bloom")

---@class tecs.RenderConfig
---@field background? number[] red, green and blue
---@field ambientLight? number[] red, green and blue; white by default
---@field shadowsEnabled? boolean
---@field layers? table<integer, tecs.LayerConfig> from 1, the furthest back, to 16
---@field cameraPosition? number[] the centre of the view
---@field zoom? number
---@field lerpingEnabled? boolean
---@field lerpSpeed? number
---@field worldBounds? number[] left, top, right and bottom, which the view stays inside
---@field clampToBounds? boolean true by default
---@field [string] any the other fields of tecs_render_config

local RENDER = settings.define("tecs.RenderConfig", "tecs_render_config", {
    omit = { "disableShadows" },
    extra = {
        shadowsEnabled = "boolean?",
        -- The rest are for the camera.
        cameraPosition = "table?",
        zoom = "number?",
        lerpingEnabled = "boolean?",
        lerpSpeed = "number?",
        worldBounds = "table?",
        clampToBounds = "boolean?",
    },
})

---@param c any a tecs_render_config
---@param field Declared
---@param value any
---@param what string
local function writeField(c, field, value, what)
    local key = field.name
    local path = what .. "." .. key
    if field.type == "tecs_color" then
        c[key].a, c[key].r, c[key].g, c[key].b = 1, config.numbers(value, 3, path)
    elseif field.type == "tecs_layer" then
        for number, layer in pairs(value) do
            check.integer(number, 1, C.TECS_LAYERS, "each key of " .. path)
            config.layer(c[key][number], layer, ("%s[%d]"):format(path, number))
        end
    elseif native.structs[field.type] then
        marshal.fill(c[key], field.type, value, path)
    else
        marshal.fill(c, "tecs_render_config", { [key] = value }, what)
    end
end

---Writes the settings that `render` gives, and leaves the others as they are.
---@param c any a tecs_render_config
---@param render tecs.RenderConfig
---@param what string
function config.render(c, render, what)
    check.options(render, RENDER, what)
    for _, field in ipairs(native.structs.tecs_render_config) do
        if render[field.name] ~= nil then
            writeField(c, field, render[field.name], what)
        end
    end
    if render.shadowsEnabled ~= nil then
        c.disableShadows = not render.shadowsEnabled
    end
    for key, count in pairs({ cameraPosition = 2, worldBounds = 4 }) do
        config.numbers(render[key] or { 0, 0, 0, 0 }, count, what .. "." .. key)
    end
end

return config
