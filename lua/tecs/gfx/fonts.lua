-- Fonts belong to the process, as images do. 0 is the built-in font.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")

local fonts = {
    load = bind("tecs_font_load", "tecs.gfx.fonts.load", { world = current.world }),
    unload = bind("tecs_font_unload", "tecs.gfx.fonts.unload"),
    nativeSize = bind("tecs_font_native_size", "tecs.gfx.fonts.nativeSize"),
}

---@class tecs.GridFontOptions
---@field image integer
---@field cellWidth integer
---@field cellHeight integer
---@field characters? string row by row, where "\n" skips to the next row; by default ASCII from the space on
---@field margin? integer
---@field spacing? integer
---@field baseline? integer from the top of a cell; by default under the letter H
---@field proportional? boolean each character is as wide as its pixels plus one, and not as its cell
---@field name? string the image's by default

---@param options tecs.GridFontOptions
---@return integer font
function fonts.grid(options)
    local label, world = "tecs.gfx.fonts.grid", current.world()
    local filled = marshal.fill(ffi.new("tecs_font_options"), "tecs_font_options", options, label)
    local font = C.tecs_font_grid_raw(world._handle, filled)
    hostcalls.flushCallbacks(world, label)
    return (marshal.readers.tecs_font(font))
end
jit.off(fonts.grid) -- which keeps `options`, and so its strings, alive during the call

---A font that takes each character from the first of these that has it.
---@param list integer[]
---@return integer font
function fonts.stack(list)
    local label, world = "tecs.gfx.fonts.stack", current.world()
    local stacked = ffi.new("tecs_font[?]", C.TECS_MAX_STACKED_FONTS)
    for index, font in ipairs(check.sequence(check.type(list, "table", label), C.TECS_MAX_STACKED_FONTS, label)) do
        stacked[index - 1] = marshal.writers.tecs_font(font, ("%s: font %d"):format(label, index))
    end
    local font = C.tecs_font_stack(world._handle, stacked, #list)
    hostcalls.flushCallbacks(world, label)
    return (marshal.readers.tecs_font(font))
end

return fonts
