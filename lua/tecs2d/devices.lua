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
    joystick = {
        toC = devices.joystickNumber,
        fromC = function(number)
            if not joysticks[number] then -- in a replay, where nothing is plugged in
                joysticks[number] = {}
                numbers[joysticks[number]] = number
            end
            return joysticks[number]
        end,
    },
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
