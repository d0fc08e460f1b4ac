-- A camera. Its state is in C, where snapshots keep it, and this object knows only its name.
local bit = require("bit")
local check = require("tecs.check")
local config = require("tecs.gfx.config")
local marshal = require("tecs.ffi.marshal")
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
---@return any state its Camera
---@return any handle its world's
local function stateOf(camera, label, ...)
    local handle = hostcalls.handle(worldOf(camera, label), label)
    for index = 1, select("#", ...) do
        if type((select(index, ...))) ~= "number" then
            check.refuse((select(index, ...)), ("%s: argument %d"):format(label, index), "a number")
        end
    end
    local state = C.tecs_camera_named(handle, camera._name)
    if state == nil then
        check.raise("%s: the camera '%s' has been removed", label, camera._name)
    end
    return state, handle
end

---@param camera tecs.Camera
---@param label string
---@param ... any arguments, which must be numbers
---@return any handle
---@return string name
local function addressOf(camera, label, ...)
    local _, handle = stateOf(camera, label, ...)
    return handle, camera._name
end

---@param camera tecs.Camera
---@param label string
---@param ... any arguments, which must be numbers
---@return any # its tecs_camera_view
local function viewOf(camera, label, ...)
    return (C.tecs_camera_view_of(addressOf(camera, label, ...)))
end

---@return string
function Camera:getName()
    worldOf(self, "camera:getName")
    return self._name
end

---Glides there.
---@param x number
---@param y number
function Camera:move(x, y)
    local state = stateOf(self, "camera:move", x, y)
    state.glide.x, state.glide.y = x - state.x, y - state.y
end

---@param trauma number to add, up to 1 in all
function Camera:shake(trauma)
    local state = stateOf(self, "camera:shake", trauma)
    local sum = state.trauma + trauma
    state.trauma = sum > 0 and math.min(sum, 1) or 0
end

---@param screenX number
---@param screenY number
---@return number x
---@return number y
function Camera:toWorld(screenX, screenY)
    local handle, name = addressOf(self, "camera:toWorld", screenX, screenY)
    local point = C.tecs_camera_to_world(handle, name, screenX, screenY)
    return point.x, point.y
end

---@param x number in the world
---@param y number
---@return number x
---@return number y
function Camera:toScreen(x, y)
    local handle, name = addressOf(self, "camera:toScreen", x, y)
    local point = C.tecs_camera_to_screen(handle, name, x, y)
    return point.x, point.y
end

---Converts a screen position, such as the mouse's, to one on a virtual layer.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:toView(x, y)
    local handle, name = addressOf(self, "camera:toView", x, y)
    local point = C.tecs_to_view(handle, name, x, y)
    return point.x, point.y
end

---@return number width in the units of a virtual layer
---@return number height
function Camera:getViewSize()
    local size = C.tecs_view_size(addressOf(self, "camera:getViewSize"))
    return size.x, size.y
end

---The box around what it sees of the world.
---@return number left
---@return number top
---@return number right
---@return number bottom
function Camera:getVisibleCorners()
    local box = C.tecs_camera_visible_bounds(addressOf(self, "camera:getVisibleCorners"))
    return box.left, box.top, box.right, box.bottom
end

---Where its picture is in the window, without any bars.
---@return number left
---@return number top
---@return number right
---@return number bottom
function Camera:getScreenCorners()
    local box = C.tecs_camera_screen_bounds(addressOf(self, "camera:getScreenCorners"))
    return box.left, box.top, box.right, box.bottom
end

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

-- ---- What it shows, and where ----

---If neither the width nor the height is above 1, all four are shares of the picture. Otherwise they are in the
---window's units, and a negative x or y counts from the right or the bottom. Without any, it fills the window.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function Camera:setViewport(x, y, width, height)
    if x == nil and y == nil and width == nil and height == nil then
        x, y, width, height = 0, 0, 0, 0
    end
    local view = viewOf(self, "camera:setViewport", x, y, width, height)
    if not (width >= 0 and height >= 0) then
        check.raise("camera:setViewport: the width and the height may not be negative")
    end
    view.viewport = { x, y, width, height }
end

---@return number x as it was given; all four are 0 if it has none
---@return number y
---@return number width
---@return number height
function Camera:getViewport()
    local port = viewOf(self, "camera:getViewport").viewport
    return port.x, port.y, port.width, port.height
end

---The world units that it shows at zoom 1. A side that is 0 follows from the other, and two from the window.
---@param width number
---@param height number
function Camera:setVirtualSize(width, height)
    local view = viewOf(self, "camera:setVirtualSize", width, height)
    view.virtualWidth, view.virtualHeight = width, height
end

---@param world tecs.World
---@param layers any
---@param what string
---@return integer
local function maskOfList(world, layers, what)
    local mask = 0
    for _, layer in ipairs(check.type(layers, "table", what)) do
        mask = bit.bor(mask, 2 ^ (config.layerNumber(world, layer) - 1))
    end
    return mask
end

---@param world tecs.World
---@param first integer|string
---@param last integer|string
---@return integer
local function maskOfRange(world, first, last)
    return math.max(2 ^ config.layerNumber(world, last) - 2 ^ (config.layerNumber(world, first) - 1), 0)
end

---@param mask integer whose bit n - 1 shows layer n
function Camera:setLayerMask(mask)
    local view = viewOf(self, "camera:setLayerMask")
    view.layers = check.integer(mask, 0, C.TECS_ALL_LAYERS, "camera:setLayerMask: the mask")
end

---@return integer
function Camera:getLayerMask()
    return viewOf(self, "camera:getLayerMask").layers
end

---@param layers table the numbers or names of those that it shows
function Camera:setLayers(layers)
    Camera.setLayerMask(self, maskOfList(worldOf(self, "camera:setLayers"), layers, "camera:setLayers: the layers"))
end

---@param first any a layer's number or name
---@param last any
function Camera:setLayerRange(first, last)
    Camera.setLayerMask(self, maskOfRange(worldOf(self, "camera:setLayerRange"), first, last))
end

---@param layer any its number or name
---@param shown boolean
function Camera:setLayer(layer, shown)
    local own, mask = maskOfRange(worldOf(self, "camera:setLayer"), layer, layer), self:getLayerMask()
    check.type(shown, "boolean", "camera:setLayer: 'shown'")
    self:setLayerMask(shown and bit.bor(mask, own) or bit.band(mask, bit.bnot(own)))
end

---@param active boolean if false, it still moves but draws nothing
function Camera:setActive(active)
    viewOf(self, "camera:setActive").inactive = not check.type(active, "boolean", "camera:setActive: the argument")
end

---@return boolean
function Camera:isActive()
    return not viewOf(self, "camera:isActive").inactive
end

---@param transparent boolean whether its viewport or image has no background
function Camera:setTransparent(transparent)
    local view = viewOf(self, "camera:setTransparent")
    view.transparent = check.type(transparent, "boolean", "camera:setTransparent: the argument")
end

---@param order integer cameras draw by rising order, and then as they were made
function Camera:setOrder(order)
    viewOf(self, "camera:setOrder").order = marshal.writers.int(order, "camera:setOrder: the order")
end

---@param image? integer for it to draw into; without one, it draws into the window
function Camera:setImage(image)
    viewOf(self, "camera:setImage").image = marshal.writers.tecs_image(image or 0, "camera:setImage: the image")
end

---@return integer? # the image that it draws into
function Camera:getImage()
    local image = viewOf(self, "camera:getImage").image
    return image ~= 0 and marshal.readers.tecs_image(image) or nil
end

---@return any # the LÖVE Canvas that it was made with, or nil
function Camera:getCanvas()
    worldOf(self, "camera:getCanvas")
    return self._canvas or nil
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

local cameras = { maskOfList = maskOfList, maskOfRange = maskOfRange }

---@param world tecs.World
---@param name string of a camera that exists
---@return tecs.Camera
function cameras.new(world, name)
    local camera = { _world = world, _name = name, _speed = 0, _lerps = true, _clamps = true }
    camera._bounds, camera._canvas = false, false -- a field that is not there cannot be set later
    local state = stateOf(setmetatable(camera, meta), "a camera")
    local bounds = state.bounds
    camera._speed, camera._bounds = state.lerpSpeed, { bounds.left, bounds.top, bounds.right, bounds.bottom }
    return camera
end

---Applies those settings of smoothing and bounds that are given.
---@param camera tecs.Camera
---@param settings tecs.RenderConfig|tecs.CameraConfig
function cameras.configureMotion(camera, settings)
    if settings.lerpSpeed or settings.lerpingEnabled ~= nil then
        camera._speed = settings.lerpSpeed or camera._speed
        camera:setLerpingEnabled(settings.lerpingEnabled ~= false)
    end
    camera._clamps = rawget(settings, "clampToBounds") ~= false
    if settings.worldBounds then
        camera:setWorldBounds(unpack(settings.worldBounds, 1, 4))
    end
end

return cameras
