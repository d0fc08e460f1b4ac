-- Gives a running game the edits to its render settings, by the rule for state.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local native = require("tecs.ffi.native")
local pipeline = require("tecs.gfx.pipeline")
local rule = require("tecs.rule")
local tecs = require("tecs")

---Returns a pipeline that draws nothing, since installing one is the only way to have every default filled in.
---@param render tecs.RenderConfig
---@return tecs.Pipeline
local function withDefaults(render)
    local options = { world = tecs.newWorld() }
    for key, value in pairs(render) do
        options[key] = value
    end
    return pipeline.new(options)
end

---@param was string
---@param live string
---@param now string
---@return boolean
local function takesEdit(was, live, now)
    return was ~= now and rule.takesEdit(was, live, now)
end

---@param value any a field of a C struct
---@param field Declared
---@return string
local function serialise(value, field)
    return native.structs[field.type] and ffi.string(value, ffi.sizeof(value)) or tostring(value)
end

---@param struct string
---@param was any
---@param live any
---@param now any
local function mergeStruct(struct, was, live, now)
    for _, field in ipairs(native.structs[struct]) do
        local name = field.name
        if field.type == "tecs_layer" then
            for number = 1, C.TECS_LAYERS do
                mergeStruct(field.type, was[name][number], live[name][number], now[name][number])
            end
        elseif native.structs[field.type] and field.type ~= "tecs_color" then -- a colour is edited as a whole
            mergeStruct(field.type, was[name], live[name], now[name])
        elseif takesEdit(serialise(was[name], field), serialise(live[name], field), serialise(now[name], field)) then
            live[name] = now[name]
        end
    end
end

---By the name of each setter of the camera, how to read what it has set.
local CAMERA = {
    setPosition = function(camera) return { camera:getPosition() } end,
    setZoom = function(camera) return { camera:getZoom() } end,
    setLerpSpeed = function(camera) return { camera._speed } end,
    setLerpingEnabled = function(camera) return { camera._lerps } end,
    setWorldBounds = function(camera) return camera._bounds end,
    setClamp = function(camera) return { camera._clamps } end,
}

---@param values any[]
---@return string
local function serialiseList(values)
    return ("%s %s %s %s"):format(values[1], values[2], values[3], values[4])
end

---Wrong settings raise an error, and change nothing.
---@param world tecs.World
---@param before tecs.RenderConfig
---@param edited tecs.RenderConfig
return function(world, before, edited)
    local was, live, now = withDefaults(before), world.resources[pipeline.KEY], withDefaults(edited)
    local function settingsOf(owner)
        return C.tecs_pipeline(owner._world._handle)
    end
    mergeStruct("tecs_render_config", settingsOf(was), settingsOf(live), settingsOf(now))
    for setter, read in pairs(CAMERA) do
        local camera, values = live:getCamera(), read(now:getCamera())
        if takesEdit(serialiseList(read(was:getCamera())), serialiseList(read(camera)), serialiseList(values)) then
            camera[setter](camera, unpack(values))
        end
    end
    local function background(render)
        return ("%.3f %.3f %.3f"):format(unpack(render.background or { 0, 0, 0 }))
    end
    local shown = love.graphics and background({ background = { love.graphics.getBackgroundColor() } })
    if shown and takesEdit(background(before), shown, background(edited)) then
        love.graphics.setBackgroundColor(unpack(edited.background or { 0, 0, 0 }, 1, 3))
    end
end
