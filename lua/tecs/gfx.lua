-- What is drawn: the renderer's components, and the images, fonts and materials that they refer to.
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local engine = require("tecs.types.engine")
local native = require("tecs.ffi.native")
local pipeline = require("tecs.gfx.pipeline")
require("tecs.gfx.cameras") -- adds methods to the pipeline

local C = native.C
local ASSET = { world = current.world }

local gfx = {
    PIPELINE = pipeline.KEY,
    TILE_CHUNK_SIZE = C.TECS_TILE_CHUNK_SIZE,
    TILE_FLIP_X = native.constants.TECS_TILE_FLIP_X,
    TILE_FLIP_Y = native.constants.TECS_TILE_FLIP_Y,
    TILE_FLIP_DIAGONAL = native.constants.TECS_TILE_FLIP_DIAGONAL,
    images = require("tecs.gfx.images"),
    sheets = require("tecs.gfx.sheets"),
    meshes = require("tecs.gfx.meshes"),
    play = bind("tecs_play", "tecs.gfx.play"),
    fonts = require("tecs.gfx.fonts"),
    text = require("tecs.gfx.text"),
    materials = {
        load = bind("tecs_material_load", "tecs.gfx.materials.load", ASSET),
        create = bind("tecs_material_create", "tecs.gfx.materials.create", ASSET),
        setTexture = bind("tecs_material_set_texture", "tecs.gfx.materials.setTexture", ASSET),
        unload = bind("tecs_material_unload", "tecs.gfx.materials.unload"),
    },
    measureText = bind("tecs_text_measure", "tecs.gfx.measureText", { spread = true }),
    newPipeline = pipeline.new,
}

local CHUNK_LEAST = { tileset = 1, tileWidth = 1, tileHeight = 1, columns = 1, spacing = 0, margin = 0 }

engine.refinements.TileChunk = {
    layout = function(members)
        members.tiles.first = 1
        -- The functions of `bit` give a cell with the top flag as a negative number.
        members.tiles.write = function(cell, what)
            return check.integer(cell, -2 ^ 31, 2 ^ 32 - 1, "each of " .. what) % 2 ^ 32
        end
    end,
    validate = function(chunk)
        for field, least in pairs(CHUNK_LEAST) do
            if chunk[field] < least then
                local expected = field == "tileset" and "an image" or least .. " or more"
                check.refuse(chunk[field], "TileChunk." .. field, expected)
            end
        end
    end,
}

engine.export(gfx, "^gfx/")
for _, name in ipairs({ "Ellipse", "Arc", "Polygon", "Mesh", "DropShadow" }) do
    gfx[name] = gfx[name .. "2D"] -- C needs the longer names, since games and <windows.h> take the short ones
end
gfx.Camera = nil -- a resource, which the pipeline's camera stands for

return gfx
