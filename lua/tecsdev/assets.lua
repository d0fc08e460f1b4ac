-- The files that a game reads through LÖVE, and the images, fonts and sounds that it makes of them.
local Run = require("tecsdev.run")
local heap = require("tecsdev.heap")
local origins = require("tecsdev.origins")
local patch = require("tecsdev.patch")
local settings = require("tecsdev.settings")

local assets = {}

---Whether love.load is running.
assets.starting = false

---Whether one of LÖVE's constructors is running. They call each other through their modules, to convert arguments.
assets.isConstructing = false

---The files that love.load has read.
---@type table<string, true>
assets.readAtStart = {}

---For each file that the game has compiled with love.filesystem.load, the bytecode that it has of it.
---@type table<string, string>
assets.chunks = {}

local compile -- love.filesystem.load
local decodedAtStart = {} -- the files that main.lua or love.load has made ImageData or SoundData of

---LÖVE's constructors that take a file, or an object that was made from one.
assets.CONSTRUCTORS = { newSource = true, newSoundData = true, newDecoder = true, newFileData = true, newImage = true,
    newImageData = true, newCompressedData = true, newFont = true, newImageFont = true, setNewFont = true }

-- ---- Noting ----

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

-- LÖVE goes on using a playing source and the current font after the game has dropped its last reference to them. We
-- hold such objects, since a reload can replace only those whose Lua value has not been collected.
local heldObjects, heldLimit = {}, 0

---@param object any a Source or a Font, which may have been released
---@return boolean
local function isInUse(object)
    if object.isPlaying then
        local isAlive, isPlaying = pcall(object.isPlaying, object)
        return isAlive and isPlaying
    end
    return rawequal(object, love.graphics.getFont())
end

---@param object any a Source or a Font
local function holdWhileInUse(object)
    if #heldObjects >= heldLimit then
        local inUse = {}
        for _, held in ipairs(heldObjects) do
            inUse[#inUse + 1] = isInUse(held) and held or nil
        end
        heldObjects, heldLimit = inUse, #inUse + 16
        heap.private[heldObjects] = true
    end
    heldObjects[#heldObjects + 1] = object
end

---@param object any
---@param make function
---@param ... any
function assets.noteMade(object, make, ...)
    origins.note(object, make, ...)
    local origin, run = origins.of[object], Run.active[#Run.active]
    if not origin then
        return
    end
    origins.watchType(object)
    if object:typeOf("Source") or object:typeOf("Font") then
        holdWhileInUse(object)
    elseif object:typeOf("Data") then -- code may read its contents, as it does a level that is drawn as a picture
        local reads = run and run.name ~= "main" and run.reads or (run or assets.starting) and decodedAtStart or {}
        for path in pairs(origin.files) do
            reads[path] = true
        end
    end
end

-- ---- Reloading ----

---@param path string
---@return table<any, tecsdev.Origin> # the objects that can be made again from it
---@return boolean # whether one of them is drawn or played
local function madeFrom(path)
    local found, shows = {}, false
    for object, origin in pairs(origins.of) do
        local isHeld, isData = pcall(object.typeOf, object, "Data") -- it may have been released
        if origin.files[path] and isHeld and not origin.isAltered and not object:typeOf("Decoder") then
            found[object], shows = origin, shows or not isData
        end
    end
    return found, shows
end

---@param path string
---@return boolean # whether the game decoded it at its start, and draws or plays nothing that is made from it
function assets.isDataOfStart(path)
    return decodedAtStart[path] and not select(2, madeFrom(path)) or false
end

---@param path string
---@return tecsdev.EditedFile? # if the game has compiled it with love.filesystem.load
function assets.recompile(path)
    local isCompiled, new = pcall(assets.chunks[path] and compile or error, path)
    return isCompiled and new and { old = assert(loadstring(assets.chunks[path])), new = new, hasCopies = true } or nil
end

---@param old any an Image or an ImageData
---@param new any
---@return boolean
local function hasSameShape(old, new)
    local getSize = old.getPixelDimensions or old.getDimensions
    local width, height = getSize(old)
    local newWidth, newHeight = getSize(new)
    return width == newWidth and height == newHeight and old:getFormat() == new:getFormat()
end

---@param old any
---@param new any
local function copyState(old, new)
    local values = settings.read(old)
    if old:typeOf("Source") then
        local position = old:tell()
        old:stop()
        new:seek(position < new:getDuration() and position or 0)
        holdWhileInUse(new)
    elseif old:typeOf("Font") and love.graphics.getFont() == old then
        love.graphics.setFont(new)
        holdWhileInUse(new)
    end
    settings.write(new, values)
end

---@param old any
---@param origin tecsdev.Origin
---@return any? # an object to use instead, if the new contents do not fit into this one
local function reloadObject(old, origin)
    local new = origins.remake(origin)
    if old:typeOf("Image") and hasSameShape(old, new) and not new:isCompressed() then
        old:replacePixels(origins.remakePixels(origin))
        new:release()
    elseif old:typeOf("ImageData") and hasSameShape(old, new) then
        origins.of[old] = nil -- this paste is not one of the game's steps
        old:paste(new, 0, 0, 0, 0, new:getDimensions())
        origins.of[old] = origin
    else
        copyState(old, new)
        origins.of[new], origins.of[old] = origin, nil
        return new
    end
end

---@param path string
---@param replacements table gains the objects that could not be changed in place
---@return boolean # whether anything that is drawn or played came from this file
---@return string? # the error, if the old contents stay in use
function assets.reload(path, replacements)
    local found, shows = madeFrom(path)
    for object, origin in pairs(found) do
        local loaded, result = pcall(reloadObject, object, origin)
        if not loaded then
            return true, ("%s: %s"):format(path, (tostring(result):gsub("^.-:%d+: ", "")))
        end
        for earlier, replacement in pairs(result and replacements or {}) do -- for another of its files
            replacements[earlier] = replacement == object and result or replacement
        end
        replacements[object] = result
    end
    return shows
end

---Sprite batches, meshes, particle systems and texts hold their image or font where Lua cannot see it.
---@param objects tecsdev.Objects
---@param replacements table
function assets.retexture(objects, replacements)
    for _, object in ipairs(heap.list(objects, "userdata")) do
        local methods = debug.getmetatable(object)
        if methods and rawget(methods, "typeOf") and (methods.setTexture or methods.setFont) then
            local part = methods.setTexture and "Texture" or "Font"
            local isHeld, held = pcall(methods["get" .. part], object)
            if isHeld and replacements[held] then
                methods["set" .. part](object, replacements[held])
            end
        end
    end
end

function assets.install()
    patch.observe(love.filesystem, "read", noteRead)
    patch.observe(love.filesystem, "lines", noteRead)
    compile = patch.observe(love.filesystem, "load", function(chunk, path)
        noteRead(chunk, path)
        assets.chunks[patch.normalise(path)] = chunk and string.dump(chunk)
    end)
    patch.observe(love.filesystem, "newFile", function(file, path, mode)
        if mode ~= "w" and mode ~= "a" and not assets.isConstructing then
            noteRead(file, path)
        end
    end)
    patch.whenLoaded("love.thread", function(thread) patch.observe(thread, "newThread", noteRead) end)
end

return assets
