-- LÖVE's joysticks, touches and dropped files, as the numbers and names that C knows them by.
local ffi = require("ffi")
local check = require("tecs.check")

local devices = {}

local joysticks, numbers = {}, {}

---@param joystick any
---@return integer # the same for as long as the game runs
function devices.joystickNumber(joystick)
    if type(joystick) ~= "userdata" and type(joystick) ~= "table" then -- a table stands in for one in a test
        check.refuse(joystick, "the joystick", "a Joystick")
    elseif not numbers[joystick] then
        joysticks[#joysticks + 1] = joystick
        numbers[joystick] = #joysticks
    end
    return numbers[joystick]
end

---@param number integer
---@return any # LÖVE's Joystick, or a table that stands in for one in a replay
function devices.joystick(number)
    if not joysticks[number] then
        joysticks[number] = {}
        numbers[joysticks[number]] = number
    end
    return joysticks[number]
end

local names = setmetatable({}, { __mode = "k" })

---@param joystick any
---@param name string? as the recording has it
function devices.nameStandIn(joystick, name)
    names[joystick] = name
end

---@param joystick any
---@return string
function devices.joystickName(joystick)
    return joystick and joystick.getName and joystick:getName() or names[joystick] or ""
end

---Each has the field's name in C, if that differs, and the conversions to and from there.
---@class Conversion
---@field field? string
---@field toC? fun(value: any): any
---@field fromC? fun(value: any): any

local touches, lastFile, lastPath = {}, nil, nil

---By the field's name in Lua.
---@type table<string, Conversion>
devices.CONVERSIONS = {
    isrepeat = { field = "isRepeat" },
    istouch = { field = "isTouch" },
    exitstatus = { field = "code" },
    joystick = { toC = devices.joystickNumber, fromC = devices.joystick },
    id = {
        toC = function(touch)
            local id = ffi.cast("intptr_t", tonumber(touch) or check.type(touch, "userdata", "the touch's id"))
            touches[tostring(id)] = touch
            return id
        end,
        fromC = function(id)
            return touches[tostring(id)] or tonumber(id)
        end,
    },
    file = {
        field = "path",
        toC = function(file)
            lastFile = check.object(file, "File", "getFilename", "the file")
            lastPath = file:getFilename()
            return lastPath
        end,
        fromC = function(path)
            return path == lastPath and lastFile or love and love.filesystem.newFile(path)
        end,
    },
}

return devices
