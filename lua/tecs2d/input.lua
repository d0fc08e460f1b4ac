-- Keyboard, mouse and gamepads. `Pressed` and `Released` are true for one frame and, in the fixed phases, for one step.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local devices = require("tecs2d.devices")
local events = require("tecs2d.events")
local kinds = require("tecs.kinds")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")

---@type tecs.World?
local installed

---@return tecs.World
local function source()
    return installed or current.game or check.raise("tecs2d.input needs a game of tecs2d.run, or input.install(world)")
end

---@param name string of the C function
---@param label string
---@return function
local function reader(name, label)
    return bind(name, label, { world = source })
end

---@class tecs2d.input
---@field mouseX number
---@field mouseY number
---@field textInput string all that was typed for this frame or step
---@field mouseWheelMoved number[] x and y
---@field joysticks table<any, tecs2d.JoystickInput> by LÖVE's Joystick: those that are connected
local input = { joysticks = {}, getTextInput = reader("tecs_text_input", "input.getTextInput") }

local mouseX, mouseY = reader("tecs_mouse_x", "input.mouseX"), reader("tecs_mouse_y", "input.mouseY")
local wheelX, wheelY = reader("tecs_wheel_x", "input.wheel"), reader("tecs_wheel_y", "input.wheel")

---@class tecs2d.JoystickInput
---@field gamepadAxis table<string, number> "leftx" and the like; there is no dead zone
---@field joystickAxis table<integer, number>
---@field joystickHat table<integer, string>
---@field [string] any
local JoystickInput = {}
local joystickMeta = { __index = JoystickInput, _shown = "a joystick's input" }

---@param state any
---@param label string
---@return integer
local function numberOf(state, label)
    return check.self(state, joystickMeta, label)._number
end

for _, edge in ipairs({ "Down", "Pressed", "Released" }) do
    for _, device in ipairs({ "Key", "Scancode", "Mouse", "Action" }) do
        local name = "is" .. device .. edge
        input[name] = reader(("tecs_%s_%s"):format(device, edge):lower(), "input." .. name)
    end
    for _, device in ipairs({ "Gamepad", "Joystick" }) do
        local name, options = "is" .. device .. "Button" .. edge, { world = source, first = numberOf }
        JoystickInput[name] = bind(("tecs_%s_%s"):format(device, edge):lower(), "joystick:" .. name, options)
    end
end

local CONTROLS = {
    gamepadAxis = reader("tecs_gamepad_axis", "joystick.gamepadAxis"),
    joystickAxis = reader("tecs_joystick_axis", "joystick.joystickAxis"),
    joystickHat = reader("tecs_joystick_hat", "joystick.joystickHat"),
}

---@param joystick any LÖVE's
---@return tecs2d.JoystickInput # at rest if it is not connected
function input.getJoystick(joystick)
    if input.joysticks[joystick] then
        return input.joysticks[joystick]
    end
    local number, state = devices.joystickNumber(joystick), {}
    for name, read in pairs(CONTROLS) do
        state[name] = setmetatable({}, {
            __index = function(_, control)
                return (read(number, control))
            end,
        })
    end
    state._number = number
    return setmetatable(state, joystickMeta)
end

---@return number x
---@return number y
function input.getMousePosition()
    return mouseX(), (mouseY())
end

---@return number x to the right, for this frame or step
---@return number y away from the player
function input.getMouseWheelMovement()
    return wheelX(), (wheelY())
end

-- ---- Actions ----

input.bindAction = reader("tecs_bind_action", "input.bindAction")
input.getActionControls = reader("tecs_action_controls", "input.getActionControls")
input.getActionValue = reader("tecs_action_value", "input.getActionValue")

---@param label string
---@param player integer
---@param action string
---@param controls string?
local function rebind(label, player, action, controls)
    local world = source()
    player = check.integer(player, 0, C.TECS_MAX_PLAYERS, label .. ": 'player'")
    action = check.text(action, label .. ": 'action'")
    controls = controls ~= nil and check.text(controls, label .. ": 'controls'") or nil
    C.tecs_rebind_player_action(hostcalls.handle(world, label), player, action, controls)
    hostcalls.flushCallbacks(world, label)
end

---Binds the player's own choice of controls, which replaces those of bindAction.
---@param action string
---@param controls? string nil goes back to those
function input.rebindAction(action, controls)
    rebind("input.rebindAction", C.TECS_ANY_PLAYER, action, controls)
end

-- ---- Players ----

for _, edge in ipairs({ "Down", "Pressed", "Released" }) do
    local name = "isPlayerAction" .. edge
    input[name] = reader("tecs_player_action_" .. edge:lower(), "input." .. name)
end

input.getPlayerActionValue = reader("tecs_player_action_value", "input.getPlayerActionValue")
input.bindPlayerAction = reader("tecs_bind_player_action", "input.bindPlayerAction")
input.getPlayerActionControls = reader("tecs_player_action_controls", "input.getPlayerActionControls")
input.setPlayerCount = reader("tecs_set_player_count", "input.setPlayerCount")

---Binds one player's own choice of controls.
---@param player integer from 1, or 0 for all who have none of their own
---@param action string
---@param controls? string nil goes back to the game's
function input.rebindPlayerAction(player, action, controls)
    rebind("input.rebindPlayerAction", player, action, controls)
end

local playerGamepad = reader("tecs_player_gamepad", "input.getPlayerGamepad")
local assignGamepad = reader("tecs_assign_gamepad", "input.assignGamepad")
local rumble = reader("tecs_rumble", "input.rumble")

---@param player integer
---@return any # LÖVE's Joystick, or nil while the player has none
function input.getPlayerGamepad(player)
    local number = playerGamepad(player)
    return number > 0 and devices.joystick(number) or nil
end

---@param player integer
---@param joystick? any LÖVE's Joystick; nil to wait for the next that joins, or false to stay without one
function input.assignGamepad(player, joystick)
    local without = joystick == false and C.TECS_NO_JOYSTICK or C.TECS_ANY_JOYSTICK
    assignGamepad(player, joystick and devices.joystickNumber(joystick) or without)
end

---Runs the heavy and the light motor.
---@param joystick? any LÖVE's Joystick. Nothing happens for nil, which is the gamepad of a player who has none.
---@param low number from 0 to 1
---@param high number from 0 to 1
---@param seconds number
function input.rumble(joystick, low, high, seconds)
    rumble(joystick ~= nil and devices.joystickNumber(joystick) or C.TECS_NO_JOYSTICK, low, high, seconds)
end

-- ---- For menus ----

input.listenForControl = reader("tecs_listen_for_control", "input.listenForControl")
input.stopListening = reader("tecs_stop_listening", "input.stopListening")
input.isListeningForControl = reader("tecs_listening_for_control", "input.isListeningForControl")
input.getChosenControl = reader("tecs_chosen_control", "input.getChosenControl")
input.getBindingsText = reader("tecs_bindings_text", "input.getBindingsText")
input.setBindingsText = reader("tecs_set_bindings_text", "input.setBindingsText")
input.getControlLabel = reader("tecs_control_label", "input.getControlLabel")
input.getActionLabel = reader("tecs_action_label", "input.getActionLabel")
input.playerUsesGamepad = reader("tecs_player_uses_gamepad", "input.playerUsesGamepad")

local consumeControls = reader("tecs_consume_controls", "input.consumeControls")
local controlConsumed = reader("tecs_control_consumed", "input.isControlConsumed")

---Takes the latest press of these controls away from all actions.
---@param controls string
---@param joystick? any LÖVE's Joystick; any by default
function input.consumeControls(controls, joystick)
    consumeControls(joystick ~= nil and devices.joystickNumber(joystick) or C.TECS_ANY_JOYSTICK, controls)
end

---@param control string
---@param joystick? any LÖVE's Joystick; any by default
---@return boolean
function input.isControlConsumed(control, joystick)
    return (controlConsumed(joystick ~= nil and devices.joystickNumber(joystick) or C.TECS_ANY_JOYSTICK, control))
end

-- ---- Text, the cursor and the icon ----

input.setTextInput = reader("tecs_set_text_input", "input.setTextInput")
input.isTextInputActive = reader("tecs_text_input_active", "input.isTextInputActive")
input.setTextInputArea = reader("tecs_set_text_input_area", "input.setTextInputArea")
input.getClipboard = reader("tecs_clipboard", "input.getClipboard")
input.setClipboard = reader("tecs_set_clipboard", "input.setClipboard")
input.setCursor = reader("tecs_set_cursor_raw", "input.setCursor")
input.setWindowIcon = reader("tecs_set_window_icon", "input.setWindowIcon")

-- ---- For tests of a game's logic ----

---Gives a world of tecs.newWorld input, which this module then reads.
---@param world tecs.World
function input.install(world)
    C.tecs_input_install(hostcalls.handle(world, "input.install"))
    hostcalls.flushCallbacks(world, "input.install")
    installed, input.joysticks = world, {}
end

---Forgets the last frame's presses. It comes before the frame's events.
input.beginFrame = reader("tecs_input_begin_frame", "input.beginFrame")

---Applies an event, such as tecs2d.KeyPressed("w"), and then emits it.
---@param event any
function input.feed(event)
    local world, Event = source(), kinds.ofValue(event, "input.feed: the event").type
    local handle, value = hostcalls.handle(world, "input.feed"), ffi.new("tecs_value")
    local type, bytes = kinds.stage(world, event, "input.feed")
    if Event == events.JoystickAdded or Event == events.JoystickRemoved then
        input.joysticks[event.joystick] = Event == events.JoystickAdded and input.getJoystick(event.joystick) or nil
    end
    value.type, value.data = type, bytes
    if world._app then
        C.tecs_app_feed(world._app, value)
    else
        C.tecs_input_feed(handle, value)
    end
    hostcalls.flushCallbacks(world, "input.feed")
end

jit.off(input.feed) -- compiled code could free the event's strings while C still reads them

local FIELDS = {
    mouseX = mouseX,
    mouseY = mouseY,
    textInput = input.getTextInput,
    mouseWheelMoved = function()
        return { input.getMouseWheelMovement() }
    end,
}

return setmetatable(input, {
    __index = function(_, key)
        local read = FIELDS[key]
        return read and (read())
    end,
})
