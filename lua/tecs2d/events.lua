-- Every event of LÖVE 11 as an event at address 0. Its fields are the arguments of LÖVE's callback, in their order.
local check = require("tecs.check")
local define = require("tecs.types.define")
local devices = require("tecs2d.devices")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")
local native = require("tecs.ffi.native")
local tecs = require("tecs")

local CLICK, TOUCH = { "x", "y", "button", "istouch", "presses" }, { "id", "x", "y", "dx", "dy", "pressure" }

---LÖVE's name for each is this one in lower case.
local FIELDS = {
    KeyPressed = { "key", "scancode", "isrepeat" },
    KeyReleased = { "key", "scancode" },
    TextInput = { "text" },
    TextEdited = { "text", "start", "length" },
    MousePressed = CLICK,
    MouseReleased = CLICK,
    MouseMoved = { "x", "y", "dx", "dy", "istouch" },
    WheelMoved = { "x", "y" },
    TouchPressed = TOUCH,
    TouchReleased = TOUCH,
    TouchMoved = TOUCH,
    JoystickAdded = { "joystick" },
    JoystickRemoved = { "joystick" },
    JoystickPressed = { "joystick", "button" },
    JoystickReleased = { "joystick", "button" },
    JoystickAxis = { "joystick", "axis", "value" },
    JoystickHat = { "joystick", "hat", "direction" },
    GamepadPressed = { "joystick", "button" },
    GamepadReleased = { "joystick", "button" },
    GamepadAxis = { "joystick", "axis", "value" },
    Focus = { "focus" },
    MouseFocus = { "focus" },
    Visible = { "visible" },
    Resize = { "width", "height" },
    FileDropped = { "file" },
    DirectoryDropped = { "path" },
    DisplayRotated = { "index", "orientation" },
    ThreadError = { "thread", "message" },
    LowMemory = {},
    Quit = { "exitstatus" },
}

---The engine's own events, which LÖVE has no callback for.
local OWN_FIELDS = {
    KeyLabelChanged = { "scancode", "label" },
    GamepadAssigned = { "player", "joystick" },
    GamepadUnassigned = { "player", "joystick" },
    ControlChosen = { "player", "control" },
}

---An event that C has too, so that the input state follows it. In Lua it is a table.
---@param name string
---@param fields string[]
---@return tecs.Component
local function shared(name, fields)
    local stored, meta, known = kinds.byType[engine.type(name)], { _shown = "a " .. name }, {}
    local kind = { name = name, ofEngine = true, initialises = true, c = stored.c, size = stored.size, type = {} }
    for _, field in ipairs(fields) do
        known[field] = devices.CONVERSIONS[field] or {}
    end
    local function named(values)
        check.keys(values, known, name)
        local event = {}
        for field in pairs(known) do
            event[field] = values[field]
        end
        return setmetatable(event, meta)
    end
    kind.stage = function(event)
        local values = {}
        for field, conversion in pairs(known) do
            local value = event[field]
            values[conversion.field or field] = value ~= nil and conversion.toC and conversion.toC(value) or value
        end
        if name == "JoystickAdded" then -- the labels of its buttons follow from its name
            values.name = devices.joystickName(event.joystick)
        end
        return stored.fromFields(values)
    end
    kind.copy = function(world, pointer)
        local event, values = {}, stored.copy(world, pointer)
        for field, conversion in pairs(known) do
            local value = values[conversion.field or field]
            event[field] = conversion.fromC and conversion.fromC(value) or value
        end
        if name == "Focus" then
            event.visible = event.focus
        elseif name == "JoystickAdded" then
            devices.nameStandIn(event.joystick, values.name)
        end
        return setmetatable(event, meta)
    end
    kinds.byMetatable[meta] = kind
    return define.type(kind, function(_, ...)
        local event = {}
        for index, field in ipairs(fields) do
            event[field] = select(index, ...)
        end
        return setmetatable(event, meta)
    end, named)
end

local events = {}

for name, fields in pairs(FIELDS) do
    events[name] = native.described[name] and shared(name, fields)
        or tecs.newComponent({ name = "love." .. name, fields = fields, init = function() end })
    kinds.byType[events[name]].eventFields = fields
end

for name, fields in pairs(OWN_FIELDS) do
    events[name] = shared(name, fields)
    kinds.byType[events[name]].eventFields = fields
end

return events
