-- Images belong to the process, and are known by name.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local handles = require("tecs.ffi.handles")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local textures = require("tecs.gfx.textures")

local ASSET = { world = current.world }
local loadFile = bind("tecs_image_load", "tecs.gfx.images.load", ASSET)
local loadAs = bind("tecs_image_load_as", "tecs.gfx.images.load", ASSET)
local setMaps = bind("tecs_image_set_material_maps", "tecs.gfx.images.setMaterialMaps", ASSET)

local images = {
    id = bind("tecs_image_reserve", "tecs.gfx.images.id"),
    loadKeyed = bind("tecs_image_load_keyed", "tecs.gfx.images.loadKeyed", ASSET),
    setSampling = bind("tecs_image_set_sampling", "tecs.gfx.images.setSampling", ASSET),
    unload = bind("tecs_image_unload", "tecs.gfx.images.unload"),
}

---@class tecs.ImageOptions
---@field name string a name in use keeps its id, and gets the new pixels
---@field width? integer
---@field height? integer
---@field pixels any a string of RGBA bytes with straight alpha, top row first; or an ImageData, which knows its size
---@field filter? string "nearest" or "linear"
---@field address? string "clamp", "repeat" or "mirror"

local OPTIONS = { name = "string", width = "number?", height = "number?", pixels = "any" }
OPTIONS.filter, OPTIONS.address = "string?", "string?"

---@param options tecs.ImageOptions
---@return integer image
function images.upload(options)
    local label = "tecs.gfx.images.upload"
    local pixels, width, height = check.options(options, OPTIONS, label).pixels, options.width, options.height
    if type(pixels) == "userdata" then
        if check.object(pixels, "ImageData", "getFormat", label .. ": 'pixels'"):getFormat() ~= "rgba8" then
            check.raise("%s: the ImageData must be of the format rgba8, not %s", label, pixels:getFormat())
        end
        pixels, width, height = pixels:getString(), pixels:getDimensions()
    end
    local size = check.integer(width, 1, 2 ^ 16, label .. ": 'width'")
        * check.integer(height, 1, 2 ^ 16, label .. ": 'height'")
        * 4
    if #check.type(pixels, "string", label .. ": 'pixels'") ~= size then
        check.raise("%s: 'pixels' has %d bytes, but %d by %d takes %d", label, #pixels, width, height, size)
    end
    local c = ffi.new("tecs_image_options", { width = width, height = height, pixels = pixels })
    marshal.fill(
        c,
        "tecs_image_options",
        { name = options.name, filter = options.filter, address = options.address },
        label
    )
    local world = current.world()
    local image = C.tecs_image_upload_raw(world._handle, c)
    hostcalls.flushCallbacks(world, label)
    return (marshal.readers.tecs_image(image))
end

jit.off(images.upload) -- compiled code could free the pixels while C still reads them

---Makes an image of a LÖVE Image or Canvas. That of a Canvas follows it from frame to frame, until it is released.
---@param texture any
---@param name? string by which saves know the image; by default one is made up, the same for the same texture
---@return integer image
function images.fromTexture(texture, name)
    return (textures.imageOf(texture, name, images.upload))
end

local imagesOfTextures = setmetatable({}, { __mode = "k" })

---Lets a texture stand wherever an image does.
---@param texture any
---@return integer
handles.byName.tecs_image.ofObject = function(texture)
    local image = imagesOfTextures[texture]
    if not image or C.tecs_image_describe(marshal.writers.tecs_image(image, "the image")).pixels == nil then
        imagesOfTextures[texture] = images.fromTexture(texture)
    end
    return imagesOfTextures[texture]
end

---Reads a PNG, JPEG, BMP or GIF, once for each path, with the material maps that lie beside it.
---@param path string
---@param name? string to know it by in place of the path
---@return integer image
function images.load(path, name)
    if name == nil or name == path then
        return (loadFile(path))
    end
    return (loadAs(path, check.text(name, "tecs.gfx.images.load: the name")))
end

---Loads many, decoding them on all cores.
---@param paths string[]
---@return integer[] images
function images.loadAll(paths)
    local label, world = "tecs.gfx.images.loadAll", current.world()
    local count = #check.sequence(check.type(paths, "table", label), 2 ^ 20, label .. ": the paths")
    local names, ids, loaded = ffi.new("const char *[?]", count), ffi.new("tecs_image[?]", count), {}
    for index = 1, count do
        names[index - 1] = check.text(paths[index], label .. ": each path")
    end
    C.tecs_image_load_all(world._handle, names, count, ids)
    hostcalls.flushCallbacks(world, label)
    for index in ipairs(paths) do
        loaded[index] = marshal.readers.tecs_image(ids[index - 1])
    end
    return loaded
end

---@class tecs.MaterialMaps
---@field normalMap? integer tangent space, green up
---@field emissionMap? integer colour, and strength in alpha
---@field ormMap? integer occlusion, roughness and metallic

---Each map is as large as the image. One that is left out is neutral.
---@param image integer
---@param maps tecs.MaterialMaps
function images.setMaterialMaps(image, maps)
    local schema = { normalMap = "number?", emissionMap = "number?", ormMap = "number?" }
    check.options(maps, schema, "tecs.gfx.images.setMaterialMaps")
    setMaps(image, { normal = maps.normalMap, emission = maps.emissionMap, orm = maps.ormMap })
end

---For a tileset: the Occluder2D height of each tile, from the first. 0 casts no shadow.
---@param image integer
---@param heights number[]
function images.setOccluders(image, heights)
    local label, world = "tecs.gfx.images.setOccluders", current.world()
    heights = check.sequence(check.type(heights, "table", label), 2 ^ 24, label .. ": the heights")
    local c = ffi.new("float[?]", #heights)
    for index, height in ipairs(heights) do
        c[index - 1] = check.type(height, "number", label .. ": each height")
    end
    C.tecs_image_set_occluders(world._handle, marshal.writers.tecs_image(image, label), c, #heights)
    hostcalls.flushCallbacks(world, label)
end

---@param image integer
---@param label string
---@return any info
local function describe(image, label)
    return C.tecs_image_describe(marshal.writers.tecs_image(image, label .. ": the image"))
end

---@param image integer
---@return string?
function images.nameOf(image)
    return (marshal.string(describe(image, "tecs.gfx.images.nameOf").name))
end

---@param image integer
---@return integer width
---@return integer height
function images.sizeOf(image)
    local info = describe(image, "tecs.gfx.images.sizeOf")
    return info.width, info.height
end

---Frees the pixels at once, whatever uses them, and keeps the id. The image then draws white.
---@param name string
---@return boolean # whether there is such an image
function images.release(name)
    local image = C.tecs_image_find(check.text(name, "tecs.gfx.images.release: the name"))
    C.tecs_image_release(image)
    return image ~= 0
end

return images
