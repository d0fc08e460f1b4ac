-- LÖVE's Images and Canvases as the renderer's images.
local check = require("tecs.check")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C

local textures = {}

local namesMadeUp = setmetatable({}, { __mode = "k" })
local madeUp = 0

---The Canvas that each image follows. A game need not keep it, so it is held until it or the image is released.
---@type table<integer, any>
local canvases = {}

local toArtColors ---@type any

local function pushCopyingState()
    local graphics = love.graphics
    toArtColors = toArtColors or graphics.newShader(textures.ART_COLORS)
    graphics.push("all")
    graphics.origin()
    graphics.setScissor()
    graphics.setStencilTest()
    graphics.setColorMask()
    graphics.setWireframe(false)
    graphics.setColor(1, 1, 1, 1)
    graphics.setShader(toArtColors)
    graphics.setBlendMode("replace", "premultiplied")
end

---Only a Canvas can be read, so the texture is drawn into one.
---@param texture any
---@return any # an ImageData
local function readPixels(texture)
    local graphics, width, height = love.graphics, texture:getPixelDimensions()
    local canvas = graphics.newCanvas(width, height, { format = "rgba8", dpiscale = 1 })
    pushCopyingState()
    graphics.setCanvas(canvas)
    graphics.draw(texture, 0, 0, 0, width / texture:getWidth(), height / texture:getHeight())
    graphics.pop()
    local pixels = canvas:newImageData()
    canvas:release()
    return pixels
end

local ADDRESSES = { ["repeat"] = "repeat", mirroredrepeat = "mirror" }

---@param texture any
---@param name? string
---@param upload fun(options: tecs.ImageOptions): integer
---@return integer image
function textures.imageOf(texture, name, upload)
    local label = "tecs.gfx.images.fromTexture"
    local kind = check.object(texture, "Texture", "getTextureType", label .. ": the texture"):getTextureType()
    if kind ~= "2d" or not texture:isReadable() or texture:getFormat():find("^depth") then
        check.refuse(texture, label .. ": the texture", "a 2D texture of colours that can be read")
    end
    local known = namesMadeUp[texture]
    if name == nil and not known then
        madeUp = madeUp + 1
        namesMadeUp[texture] = "texture " .. madeUp
    end
    local options = { name = name or namesMadeUp[texture], address = ADDRESSES[texture:getWrap()] }
    options.filter = select(2, texture:getFilter())
    if texture:typeOf("Canvas") then -- its pixels never leave the GPU
        options.width, options.height = texture:getPixelDimensions()
        options.pixels = ("\0"):rep(options.width * options.height * 4)
    else
        options.pixels = readPixels(texture)
    end
    local image = upload(options)
    canvases[image] = texture:typeOf("Canvas") and texture or nil
    return image
end

---@param canvas any
---@param id integer C's
---@return boolean
local function isStillWanted(canvas, id)
    local alive, width, height = pcall(canvas.getPixelDimensions, canvas)
    local info = C.tecs_image_describe(id)
    return alive and info.pixels ~= nil and info.width == width and info.height == height
end

local resolved ---@type any

---The renderer copies from a plain canvas, so one with samples or another format is first drawn into that.
---@param canvas any
local function bindPlain(canvas)
    local graphics, format = love.graphics, canvas:getFormat()
    if canvas:getMSAA() <= 1 and (format == "rgba8" or (format == "normal" and not graphics.isGammaCorrect())) then
        return graphics.setCanvas(canvas)
    end
    local width, height = canvas:getPixelDimensions()
    if not (resolved and resolved:getWidth() == width and resolved:getHeight() == height) then
        resolved = graphics.newCanvas(width, height, { format = "rgba8", dpiscale = 1 })
    end
    graphics.setCanvas(resolved)
    graphics.draw(canvas, 0, 0, 0, width / canvas:getWidth(), height / canvas:getHeight())
    graphics.flushBatch()
end

---Before the scene is drawn: gives each image what its Canvas holds now.
---@param world tecs.World
function textures.copyCanvases(world)
    if not next(canvases) then
        return
    end
    pushCopyingState()
    for image, canvas in pairs(canvases) do
        local id = marshal.writers.tecs_image(image, "the image")
        if isStillWanted(canvas, id) then
            bindPlain(canvas)
            C.tecs_gfx_copy_to_image(world._handle, id)
        else
            canvases[image] = nil
        end
    end
    love.graphics.pop()
end

---The renderer holds colours as the art has them, whether or not LÖVE is gamma-correct.
textures.ART_COLORS = [[
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel)
{
    return unGammaCorrectColor(Texel(image, uv) * color);
}
]]

return textures
