-- Records the love.graphics calls of the Draw phase, each with the state that it was made in. A game draws in any
-- order, and only playing the calls back from the furthest to the nearest gets every blend mode right.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local commands = require("tecs2d.draw.commands")
local guards = require("tecs2d.draw.guards")

---Where a game has said that its drawing lies, and what it has drawn there.
---@class DrawPlace
---@field layer integer
---@field z number
---@field x number
---@field y number
---@field lit boolean
---@field normalMap? any
---@field shader? any the game's own, which writes three surfaces
---@field view DrawView
---@field needsBackground? boolean
---@field needsSurfaces? boolean
---@field [integer] DrawCommand

---The calls of love.graphics.stencil that have made the stencil buffer what it is.
---@class DrawMask
---@field action? string
---@field value? integer
---@field earlier? DrawMask
---@field start? boolean|integer what the buffer is first cleared to
---@field [integer] DrawCommand

local recorder = {
    ---By the numbers that tecs_gfx_place has given.
    ---@type DrawPlace[]
    places = {},
    usesStencil = false,
}

local graphics ---@type table
local world ---@type tecs.World? while it records
local sceneCanvas ---@type any the one that was active as the phase began
local wanted ---@type DrawPlace the latest that the game has attached
local taken ---@type DrawPlace? that place, once something has been drawn there
local mask ---@type DrawMask?
local openMask ---@type DrawMask? while its function runs

---@return any # the first canvas that is active
local function activeCanvas()
    local canvas = graphics.getCanvas()
    return type(canvas) == "table" and canvas[1] and canvas[1][1] or canvas
end

---What a game draws into a canvas of its own is none of the renderer's business.
---@return boolean
local function drawsToScene()
    local canvas = activeCanvas()
    return canvas == nil or canvas == sceneCanvas
end

local request = ffi.new("tecs_place")

---Takes the place only now, so that a camera for which nothing is drawn costs nothing. The same place is taken again
---if a command needs more of the renderer than the earlier ones did.
---@param style DrawStyle
---@return DrawPlace
local function placeFor(style)
    local background = style.blendMode ~= "alpha" and style.blendMode ~= "add"
    local surfaces = style.shader ~= nil and style.shader == wanted.shader
    if taken and (taken.needsBackground or not background) and (taken.needsSurfaces or not surfaces) then
        return taken
    end
    request.layer, request.z, request.x, request.bottomY = wanted.layer, wanted.z, wanted.x, wanted.y
    request.needsBackground, request.needsSurfaces = background, surfaces
    local number = C.tecs_gfx_place(assert(world)._handle, request)
    taken = taken and setmetatable({}, { __index = wanted }) or wanted
    taken.needsBackground, taken.needsSurfaces = background, surfaces
    if number > 0 then
        recorder.places[number] = taken
    end
    return taken
end

---@param name string
---@param ... any
local function record(name, ...)
    local command = commands.capture(name, wanted.view, ...)
    local list = openMask or placeFor(command.style)
    rawset(list, #list + 1, command)
    command.mask, command.uniforms = mask, guards.uniformsOf(command.style.shader)
    recorder.usesStencil = recorder.usesStencil or command.style.stencilMode ~= "always"
    guards.watch(command)
end

---@param draws function
---@param action? string
---@param value? integer
---@param keep? boolean|integer
local function recordStencil(draws, action, value, keep)
    local outer = openMask
    openMask = { action = action, value = value, earlier = keep == true and mask or nil, start = keep }
    draws()
    mask, openMask = openMask, outer
end

---Clearing would wipe out the entities too, so a colour is drawn as a rectangle over all that lies behind.
---@param ... any
local function recordClear(...)
    local first, stencil = ...
    local color = type(first) == "table" and first or type(first) == "number" and { ... } or nil
    if type(first) == "number" then
        stencil = color and color[5]
    end
    mask = stencil == false and mask or nil
    if color and color[4] ~= 0 then
        graphics.push("all")
        graphics.origin()
        graphics.setShader()
        graphics.setStencilTest()
        graphics.setBlendMode("alpha")
        graphics.setColor(color[1], color[2], color[3], color[4] or 1)
        record("rectangle", "fill", 0, 0, wanted.view.width, wanted.view.height)
        graphics.pop()
    end
end

---@param name string
---@param instead fun(...: any)
local function divert(name, instead)
    local original = graphics[name]
    graphics[name] = function(...)
        if world and not commands.replaying and drawsToScene() then
            return instead(...)
        end
        return original(...)
    end
end

---Wraps love.graphics, unless that has been done or is not there yet.
function recorder.install()
    if graphics or not (love and love.graphics) then
        return
    end
    graphics = love.graphics
    commands.install(graphics)
    guards.install(graphics)
    for name in pairs(commands.functions) do
        divert(name, function(...)
            return record(name, ...)
        end)
    end
    divert("stencil", recordStencil)
    divert("clear", recordClear)
end

---@param drawing tecs.World
function recorder.start(drawing)
    world, sceneCanvas, mask, openMask, guards.recording = drawing, activeCanvas(), nil, nil, true
end

---@param place DrawPlace
function recorder.moveTo(place)
    wanted, taken = place, nil
end

function recorder.stop()
    world, sceneCanvas, guards.recording = nil, nil, false
end

---Forgets the frame's calls.
function recorder.clear()
    recorder.stop()
    commands.replaying = false
    if recorder.places[1] then
        recorder.places, recorder.usesStencil = {}, false
    end
    guards.clear()
end

-- The functions are wrapped now, before the game keeps one in a local.
recorder.install()

return recorder
