-- The camera. Its state is the world's Camera resource, so snapshots keep it.
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")

---Its position is the centre of the view. Screen positions are in the window's units, as the mouse's are.
---@class tecs.Camera
---@field x number
---@field y number
---@field zoom number
---@field rotation number
---@field [string] any
local Camera = {}
local meta = { _methods = Camera, _shown = "a camera" }

---@param camera any
---@param label string
---@return tecs.World
local function worldOf(camera, label)
    return check.self(camera, meta, label)._world
end

---@param camera tecs.Camera
---@param label string
---@param ... any arguments, which must be numbers
---@return any # the resource
local function stateOf(camera, label, ...)
    local handle = hostcalls.handle(worldOf(camera, label), label)
    for index = 1, select("#", ...) do
        if type((select(index, ...))) ~= "number" then
            check.refuse((select(index, ...)), ("%s: argument %d"):format(label, index), "a number")
        end
    end
    return (C.tecs_camera(handle))
end

local METHOD, SPREAD = { owner = worldOf }, { owner = worldOf, spread = true }
Camera.move = bind("tecs_camera_move", "camera:move", METHOD)
Camera.shake = bind("tecs_camera_shake", "camera:shake", METHOD)
Camera.toWorld = bind("tecs_to_world", "camera:toWorld", SPREAD)
Camera.toScreen = bind("tecs_to_screen", "camera:toScreen", SPREAD)
Camera.getVisibleCorners = bind("tecs_visible_bounds", "camera:getVisibleCorners", SPREAD)

---Puts the camera there at once, and ends any glide.
---@param x number
---@param y number
function Camera:setPosition(x, y)
    local state = stateOf(self, "camera:setPosition", x, y)
    state.x, state.y, state.glide.x, state.glide.y = x, y, 0, 0
end

---@return number x
---@return number y
function Camera:getPosition()
    local state = stateOf(self, "camera:getPosition")
    return state.x, state.y
end

---Moves the point that the camera glides to by this much.
---@param dx number
---@param dy number
function Camera:nudge(dx, dy)
    local state = stateOf(self, "camera:nudge", dx, dy)
    self:move(state.x + state.glide.x + dx, state.y + state.glide.y + dy)
end

---@param zoom number above 0
function Camera:setZoom(zoom)
    local state = stateOf(self, "camera:setZoom", zoom)
    state.zoom = zoom > 0 and zoom or check.refuse(zoom, "the camera's zoom", "above 0")
end

---@return number
function Camera:getZoom()
    return stateOf(self, "camera:getZoom").zoom
end

---@param radians number
function Camera:setRotation(radians)
    stateOf(self, "camera:setRotation", radians).rotation = radians
end

---@return number
function Camera:getRotation()
    return stateOf(self, "camera:getRotation").rotation
end

---@param speed number how quickly it follows and glides, per second; 8 by default
function Camera:setLerpSpeed(speed)
    stateOf(self, "camera:setLerpSpeed", speed).lerpSpeed, self._speed = self._lerps and speed or 0, speed
end

---@param enabled boolean if false, it follows and moves at once
function Camera:setLerpingEnabled(enabled)
    worldOf(self, "camera:setLerpingEnabled")
    self._lerps = check.type(enabled, "boolean", "camera:setLerpingEnabled: the argument")
    self:setLerpSpeed(self._speed)
end

---Keeps the view inside this box of the world.
---@param left number
---@param top number
---@param right number
---@param bottom number
function Camera:setWorldBounds(left, top, right, bottom)
    local state = stateOf(self, "camera:setWorldBounds", left, top, right, bottom)
    self._bounds = { left, top, right, bottom }
    state.bounds = self._clamps and self._bounds or { 0, 0, 0, 0 }
end

---@param clamp boolean if false, the world bounds are ignored
function Camera:setClamp(clamp)
    worldOf(self, "camera:setClamp")
    self._clamps = check.type(clamp, "boolean", "camera:setClamp: the argument")
    self:setWorldBounds(unpack(self._bounds))
end

---@return number width of the box around what it sees, in world units
---@return number height
function Camera:getVisibleDimensions()
    local left, top, right, bottom = Camera.getVisibleCorners(self)
    return right - left, bottom - top
end

---@param x number of a box's top left
---@param y number
---@param width? number
---@param height? number
---@return boolean
function Camera:isVisible(x, y, width, height)
    stateOf(self, "camera:isVisible", x, y, width or 0, height or 0)
    local left, top, right, bottom = self:getVisibleCorners()
    return x <= right and y <= bottom and x + (width or 0) >= left and y + (height or 0) >= top
end

---@return number # from 0 to 1; the shake grows with its square
function Camera:getTrauma()
    return stateOf(self, "camera:getTrauma").trauma
end

---@param units number at full trauma; 8 by default
function Camera:setShakeIntensity(units)
    stateOf(self, "camera:setShakeIntensity", units).shakeIntensity = units
end

---@param radians number at full trauma; 0.03 by default
function Camera:setShakeRotation(radians)
    stateOf(self, "camera:setShakeRotation", radians).shakeRotation = radians
end

---@param perSecond number 1.5 by default
function Camera:setTraumaDecay(perSecond)
    stateOf(self, "camera:setTraumaDecay", perSecond).traumaDecay = perSecond
end

local FIELDS = { x = true, y = true, zoom = true, rotation = true }

---@param camera tecs.Camera
---@param key any
---@return any
function meta.__index(camera, key)
    if FIELDS[key] then
        return stateOf(camera, "camera." .. key)[key]
    end
    return Camera[key]
end

---A field that was merely stored in this table would change nothing, so any other key is an error.
---@param camera tecs.Camera
---@param key any
---@param value any
function meta.__newindex(camera, key, value)
    if not FIELDS[key] then
        check.raise("camera.%s cannot be set; set x, y, zoom or rotation, or call a method", tostring(key))
    end
    local label = "camera." .. key
    local state = stateOf(camera, label)
    check.type(value, "number", label)
    if key == "zoom" then
        camera:setZoom(value)
    elseif key == "rotation" then
        state.rotation = value
    else
        state[key], state.glide[key] = value, 0
    end
end

---@param world tecs.World
---@param render tecs.RenderConfig
---@return tecs.Camera
return function(world, render)
    local bounds = render.worldBounds or { 0, 0, 0, 0 }
    local camera = setmetatable({ _world = world, _bounds = bounds, _speed = 0, _lerps = true, _clamps = true }, meta)
    camera._speed = render.lerpSpeed or stateOf(camera, "render").lerpSpeed
    camera:setLerpingEnabled(render.lerpingEnabled ~= false)
    camera:setClamp(render.clampToBounds ~= false)
    camera:setPosition(unpack(render.cameraPosition or { 0, 0 }))
    camera:setZoom(render.zoom or 1)
    return camera
end
