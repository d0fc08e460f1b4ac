-- How each of LÖVE's objects that comes from a file was made, so that it can be made again from the saved file.
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")
local settings = require("tecsdev.settings")

local origins = {}

---@class tecsdev.Origin
---@field make function
---@field arguments tecsdev.Values with an Origin in place of each object that has one
---@field files table<string, true>
---@field steps {method: function, arguments: tecsdev.Values}[] what was then done to its pixels
---@field isAltered boolean? in a way that cannot be done again
local Origin = {}

local MAX_STEPS = 4096 -- a game may paste in every frame

---@type table<any, tecsdev.Origin>
origins.of = heap.privateTable()

---@param origin tecsdev.Origin
---@return tecsdev.Origin # as it is now, whatever is done to its object later
local function copyOrigin(origin)
    local copy = { make = origin.make, arguments = origin.arguments, isAltered = origin.isAltered, files = {} }
    copy.steps = { unpack(origin.steps) }
    for path in pairs(origin.files) do
        copy.files[path] = true
    end
    return setmetatable(copy, Origin)
end

---@param origin tecsdev.Origin gains the files of the arguments
---@param ... any
---@return tecsdev.Values
local function recordArguments(origin, ...)
    local arguments = settings.pack(...)
    for index = 1, arguments.n do
        local source = origins.of[arguments[index]]
        if source then
            arguments[index], origin.isAltered = copyOrigin(source), origin.isAltered or source.isAltered
            for path in pairs(source.files) do
                origin.files[path] = true
            end
        end
    end
    return arguments
end

---@param object any
---@param make function
---@param ... any its arguments
function origins.note(object, make, ...)
    local first = ...
    local isPath = type(first) == "string" and not first:find("\n", 1, true) and love.filesystem.getInfo(first, "file")
    local isBlank = type(first) == "number" and object:typeOf("ImageData") -- files may be pasted into it
    if isPath or isBlank or origins.of[first] then
        local origin = { make = make, steps = {}, files = isPath and { [patch.normalise(first)] = true } or {} }
        origin.arguments = recordArguments(origin, ...)
        origins.of[object] = (isBlank or next(origin.files)) and origin or nil
    end
end

---@param arguments tecsdev.Values
---@return any ...
local function remakeArguments(arguments)
    local values = {}
    for index = 1, arguments.n do
        local argument = arguments[index]
        values[index] = getmetatable(argument) == Origin and origins.remake(argument) or argument
    end
    return unpack(values, 1, arguments.n)
end

---@param origin tecsdev.Origin
---@return any # a new object from the files as they are now; a broken file raises an error
function origins.remake(origin)
    local object = origin.make(remakeArguments(origin.arguments))
    for _, step in ipairs(origin.steps) do
        step.method(object, remakeArguments(step.arguments))
    end
    return object
end

---@param origin tecsdev.Origin of an Image
---@return any # its pixels, from the files as they are now
function origins.remakePixels(origin)
    local source = remakeArguments(origin.arguments)
    return type(source) == "userdata" and source:typeOf("ImageData") and source or love.image.newImageData(source)
end

---@param methods table
---@param name string of one that changes the object's contents
---@param isRepeatable boolean
local function watchMethod(methods, name, isRepeatable)
    local method = methods[name]
    methods[name] = method and function(object, ...)
        local origin = origins.of[object]
        -- A step keeps its arguments alive, so it is noted only where it can matter to a file.
        if origin and isRepeatable and #origin.steps < MAX_STEPS and (next(origin.files) or name == "paste") then
            table.insert(origin.steps, { method = method, arguments = recordArguments(origin, ...) })
        elseif origin then
            origin.isAltered = true
        end
        return method(object, ...)
    end
end

local watched = {}

---Follows what is done to objects of this one's type. LÖVE has no other way to their methods than through an object.
---@param object any
function origins.watchType(object)
    local methods = debug.getmetatable(object)
    if not watched[methods] then
        watched[methods] = true
        watchMethod(methods, "mapPixel", true)
        watchMethod(methods, "paste", true)
        watchMethod(methods, "setPixel", false)
        watchMethod(methods, "setSample", false)
        if methods.clone then
            patch.observe(methods, "clone", function(clone, original)
                origins.of[clone] = origins.of[original] and copyOrigin(origins.of[original])
            end)
        end
    end
end

return origins
