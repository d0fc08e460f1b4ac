-- A signature is a text that describes how a LÖVE object was made, apart from what a setter can change later. Two
-- objects with the same signature can stand in for each other.
local code = require("tecsdev.code")
local heap = require("tecsdev.heap")
local origins = require("tecsdev.origins")

local signatures = {}

local texts = heap.privateTable() -- by object

---For these types all arguments can be set afterwards.
local ADJUSTABLE = { Body = true, ParticleSystem = true, Transform = true, World = true }

---@param object any
---@return string
local function readContents(object)
    local origin = origins.of[object]
    if object:typeOf("Canvas") then
        local pixels = object:newImageData()
        local digest = heap.hash(pixels:getString())
        pixels:release()
        return digest
    elseif object:typeOf("Mesh") then
        local vertices = {}
        for index = 1, object:getVertexCount() do
            vertices[index] = table.concat({ object:getVertex(index) }, " ")
        end
        return heap.hash(table.concat(vertices, ","))
    end
    local isAsInFile = origin and next(origin.files) and not (origin.isAltered or origin.steps[1])
    return object:typeOf("Data") and not isAsInFile and heap.hash(object:getString()) or ""
end

---@param object any
---@return string # a digest of its pixels, samples or vertices; empty if it has none that can be read
function signatures.contents(object)
    local isRead, digest = pcall(readContents, object)
    return isRead and digest or ""
end

---@param value any
---@param depth integer? how far to look into tables
---@return string
function signatures.describe(value, depth)
    depth = depth or 3
    if type(value) == "table" and depth > 0 then
        local fields = {}
        for key, field in next, value do
            fields[#fields + 1] = code.literal(key) .. "=" .. signatures.describe(field, depth - 1)
        end
        table.sort(fields)
        return "{" .. table.concat(fields, ",") .. "}"
    elseif texts[value] then
        return texts[value] .. (texts[value]:find("^%a*Data") and signatures.contents(value) or "")
    end
    return type(value) == "userdata" and tostring(value) or code.literal(value)
end

---@param object any
---@param arguments tecsdev.Values of the call that made it
---@return string
function signatures.note(object, arguments)
    local kind = object:type()
    if kind == "Quad" then
        arguments = { n = 2, object:getTextureDimensions() }
    elseif kind == "Shader" or kind == "Thread" then
        arguments = { n = 2, arguments[1], arguments[2] }
        for index = 1, 2 do -- their code counts, wherever it comes from
            local path = arguments[index]
            local isFile = type(path) == "string" and not path:find("\n") and love.filesystem.getInfo(path, "file")
            arguments[index] = isFile and signatures.readFile(path) or path
        end
    end
    texts[object] = kind .. (ADJUSTABLE[kind] and "" or signatures.describe(arguments, 4))
    return texts[object]
end

---love.filesystem.read, before the hook observes it.
signatures.readFile = love.filesystem.read

return signatures
