-- The files that a game reads through LÖVE, and the images that it makes of them.
local Run = require("tecsdev.run")
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")

local assets = {}

---Whether love.load is running.
assets.starting = false

---The files that love.load has read.
---@type table<string, true>
assets.readAtStart = {}

local recipes = heap.privateTable() -- for each object, the call that made it, as text
local images = heap.privateTable() -- for each image from a file, {path, settings}
local newImage

---Whether an object that a file's old run made may stand in for that of its new run.
---@param was any
---@param now any
---@return boolean
function assets.alike(was, now)
    if type(now) == "userdata" and not rawequal(debug.getmetatable(was), debug.getmetatable(now)) then
        return false
    end
    return recipes[was] == recipes[now]
end

---@param object any that nothing may stand in for
function assets.markUnique(object)
    recipes[object] = {}
end

---@param object any
---@param ... any
local function noteRecipe(object, ...)
    local words = {}
    for index = 1, select("#", ...) do
        local argument = select(index, ...)
        words[index] = (type(argument) == "string" or type(argument) == "number") and argument or type(argument)
    end
    recipes[object] = table.concat(words, "\0")
end

---@param _ any
---@param first any the arguments of a function that reads a file, whose path may follow a container type
---@param second any
local function noteRead(_, first, second)
    local path = type(second) == "string" and second or first
    local reads = Run.active[1] and Run.active[#Run.active].reads or assets.starting and assets.readAtStart
    if reads and type(path) == "string" and not path:find("\n", 1, true) then
        reads[patch.normalise(path)] = true
    end
end

---@param image any
---@param from table its path and settings
---@return any? # an image to use instead, if the new pixels do not fit into this one
local function reloadImage(image, from)
    local fresh = newImage(from.path, from.settings)
    local width, height = image:getPixelDimensions()
    local fits = fresh:getPixelWidth() == width and fresh:getPixelHeight() == height
    if fits and fresh:getFormat() == image:getFormat() and not fresh:isCompressed() then
        image:replacePixels(love.image.newImageData(from.path))
        fresh:release()
        return nil
    end
    fresh:setFilter(image:getFilter())
    fresh:setWrap(image:getWrap())
    images[fresh], recipes[fresh] = from, recipes[image]
    return fresh
end

---@param path string
---@param replacements table gains the images that could not be changed in place
---@return boolean # whether any image came from this file
---@return string? # why they are as they were
function assets.reloadImages(path, replacements)
    local affected = {}
    for image, from in pairs(images) do
        if from.path == path and pcall(image.getWidth, image) then -- it may have been released
            affected[image] = from
        end
    end
    for image, from in pairs(affected) do
        local loaded, result = pcall(reloadImage, image, from)
        if not loaded then
            return true, ("%s: %s"):format(path, (tostring(result):gsub("^.-:%d+: ", "")))
        end
        replacements[image] = result
    end
    return next(affected) ~= nil
end

---Sprite batches, meshes and particle systems hold their image where Lua cannot see it.
---@param objects tecsdev.Objects
---@param replacements table
function assets.retexture(objects, replacements)
    for _, object in ipairs(heap.list(objects, "userdata")) do
        local methods = debug.getmetatable(object)
        if methods and rawget(methods, "setTexture") and rawget(methods, "typeOf") then
            local isHeld, image = pcall(object.getTexture, object)
            if isHeld and replacements[image] then
                object:setTexture(replacements[image])
            end
        end
    end
end

function assets.install()
    patch.observe(love.filesystem, "read", noteRead)
    patch.observe(love.filesystem, "lines", noteRead)
    patch.observe(love.filesystem, "load", noteRead)
    patch.whenLoaded("love.thread", function(thread) patch.observe(thread, "newThread", noteRead) end)
    patch.whenLoaded("love.audio", function(audio) patch.observe(audio, "newSource", noteRecipe) end)
    patch.whenLoaded("love.graphics", function(graphics)
        patch.observe(graphics, "newFont", noteRecipe)
        newImage = patch.observe(graphics, "newImage", function(image, path, settings)
            noteRecipe(image, path)
            if type(path) == "string" then
                images[image] = { path = patch.normalise(path), settings = settings }
            end
        end)
    end)
end

return assets
