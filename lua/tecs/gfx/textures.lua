-- LÖVE's Images and Canvases as the renderer's images.
local check = require("tecs.check")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C

local textures = {}

local canvasNumbers, canvasCount = setmetatable({}, { __mode = "k" }), 0

---The Canvas that each image follows. A game need not keep it, so it is held until it or the image is released.
---@type table<integer, any>
local canvases = {}

local toArtColors ---@type any

---Makes LÖVE draw a texture's pixels as they are, over what is there.
function textures.setCopyingState()
    local graphics = love.graphics
    graphics.origin()
    graphics.setScissor()
    graphics.setStencilTest()
    graphics.setColorMask()
    graphics.setWireframe(false)
    graphics.setColor(1, 1, 1, 1)
    graphics.setBlendMode("replace", "premultiplied")
end

local function pushCopyingState()
    local graphics = love.graphics
    toArtColors = toArtColors or graphics.newShader(textures.ART_COLORS)
    graphics.push("all")
    textures.setCopyingState()
    graphics.setShader(toArtColors)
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
---@param what string
function textures.check(texture, what)
    local kind = check.object(texture, "Texture", "getTextureType", what):getTextureType()
    if kind ~= "2d" or not texture:isReadable() or texture:getFormat():find("^depth") then
        check.refuse(texture, what, "a 2D texture of colours that can be read")
    end
end

---@param texture any
---@param name? string
---@param upload fun(options: tecs.ImageOptions): integer
---@return integer image
function textures.imageOf(texture, name, upload)
    textures.check(texture, "tecs.gfx.images.fromTexture: the texture")
    local options = { name = name, address = ADDRESSES[texture:getWrap()] }
    options.filter = select(2, texture:getFilter())
    if texture:typeOf("Canvas") then -- its pixels never leave the GPU
        options.width, options.height = texture:getPixelDimensions()
        options.pixels = ("\0"):rep(options.width * options.height * 4)
        canvasNumbers[texture] = canvasNumbers[texture] or canvasCount + 1
        canvasCount = math.max(canvasCount, canvasNumbers[texture])
        options.name = name or ("canvas " .. canvasNumbers[texture])
    else
        -- A name that follows from the pixels is the same in the next process, and after a reload.
        options.pixels = readPixels(texture)
        local digest = love.data.encode("string", "hex", love.data.hash("md5", options.pixels))
        options.name = name or ("texture %s %d %s"):format(digest, texture:getPixelWidth(), options.filter)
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

---After the scene is drawn: gives each camera's Canvas what that has drawn.
---@param world tecs.World
---@param cameras table<string, tecs.Camera>
function textures.fillCanvases(world, cameras)
    for name, camera in pairs(cameras) do
        if camera._canvas and pcall(camera._canvas.getMSAA, camera._canvas) then
            love.graphics.push("all")
            love.graphics.setCanvas(camera._canvas)
            C.tecs_gfx_copy_from_camera(world._handle, name)
            love.graphics.pop()
        end
    end
end

---The renderer holds colours as the art has them, whether or not LÖVE is gamma-correct.
textures.ART_COLORS = [[
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel)
{
    return unGammaCorrectColor(Texel(image, uv) * color);
}
]]

return textures
