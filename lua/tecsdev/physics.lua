-- The cases of a reload that concern love.physics: its objects belong to a world, and fixtures and joints to bodies.
local settings = require("tecsdev.settings")

local physics = {}

---The engine's files that make bodies for maps, or call the factories that do. A rerun of a plugin leaves those alone.
local MAP_SOURCES = { "^@tecs/tiled", "^@tecs2d/physics" }

---@param object any
---@return boolean # whether it is a fixture or a joint
function physics.needsBodies(object)
    return object.getBody ~= nil or object.getBodies ~= nil and object.getBodyCount == nil
end

---@param object any
---@return boolean # whether it is in a world
function physics.isPart(object)
    return object.getWorld ~= nil or physics.needsBodies(object)
end

---@param object any
---@return boolean
function physics.isDestroyed(object)
    local isHeld, destroyed = pcall(object.isDestroyed or object.type, object) -- it may have been released
    return not isHeld or destroyed == true
end

---@return boolean
function physics.isMadeForMap()
    for level = 3, math.huge do
        local frame = debug.getinfo(level, "S")
        if not frame or frame.what == "main" then
            break
        end
        for _, pattern in ipairs(MAP_SOURCES) do
            if frame.source:find(pattern) then
                return true
            end
        end
    end
    return false
end

---@param value any
---@return boolean
local function isBody(value)
    return type(value) == "userdata" and value.getWorld ~= nil
end

---@param old tecsdev.Object a fixture or a joint
---@param new tecsdev.Object
---@param previous table the old body for each new one
---@return boolean
function physics.hasSameBodies(old, new, previous)
    for index = 1, 2 do
        local body = new.arguments[index]
        if isBody(body) and (previous[body] or body) ~= old.arguments[index] then
            return false
        end
    end
    return true
end

---The new run has attached a new fixture or joint to its own bodies, which are about to be discarded for the old ones.
---This makes it again on the bodies that stay.
---@param record tecsdev.Object of any kind
---@param newToOld table
---@return any # its object, or else the same on the bodies that go on
function physics.attach(record, newToOld)
    local given = record.arguments
    if not (given and (isBody(given[1]) and newToOld[given[1]] or isBody(given[2]) and newToOld[given[2]])) then
        return record.object
    end
    local arguments, moved = settings.replace({ given }, newToOld)[1], {}
    for index = 1, 2 do
        if isBody(given[index]) and (physics.isDestroyed(given[index]) or physics.isDestroyed(arguments[index])) then
            return record.object
        elseif not isBody(given[index]) then
            arguments[index] = given[index] -- a shape; the old one has not taken its edits yet
        end
    end
    -- A joint's anchors are in world coordinates, so the bodies are moved to where the code put them while it is made.
    for index = 1, record.kind == "Fixture" and 0 or 2 do
        local body, model = arguments[index], given[index]
        if isBody(body) and body ~= model then
            moved[body] = { body:getTransform() }
            body:setTransform(model:getTransform())
        end
    end
    local object = record.make(unpack(arguments, 1, arguments.n))
    for body, transform in pairs(moved) do
        body:setTransform(unpack(transform))
    end
    return object
end

return physics
