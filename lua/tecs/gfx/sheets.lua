-- Sprite sheets belong to the process, as images do. A sheet's frames count from 0.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")

local sliceOf = bind("tecs_sheet_slice", "tecs.gfx.sheets.slice")
local find = bind("tecs_sheet_find", "tecs.gfx.sheets.find")

local sheets = {
    load = bind("tecs_sheet_load", "tecs.gfx.sheets.load", { world = current.world }),
    length = bind("tecs_sheet_length", "tecs.gfx.sheets.length"),
    unload = bind("tecs_sheet_unload", "tecs.gfx.sheets.unload"),
}

---@class tecs.GridOptions
---@field image integer
---@field frameWidth integer
---@field frameHeight integer
---@field name? string the image's by default; a name in use keeps its id, and gets the new frames
---@field margin? integer
---@field spacing? integer
---@field byColumns? boolean frames count down each column, and not along each row
---@field frameSeconds? number 0.1 by default
---@field tags? table[] each with name, first, count and direction, by those names or in that order

---@param options tecs.GridOptions
---@return integer sheet
function sheets.grid(options)
    local label, world, c = "tecs.gfx.sheets.grid", current.world(), ffi.new("tecs_sheet_options")
    for key, value in pairs(check.type(options, "table", label)) do
        marshal.fill(c, "tecs_sheet_options", key == "tags" and {} or { [key] = value }, label)
    end
    for index, tag in ipairs(check.sequence(options.tags or {}, C.TECS_MAX_GRID_TAGS, label .. ": 'tags'")) do
        local what = ("%s: tag %d"):format(label, index)
        marshal.fill(c.tags[index - 1], "tecs_sheet_tag", tag, what)
        check.text(tag.name or tag[1], what .. ": its name")
    end
    local sheet = C.tecs_sheet_grid_raw(world._handle, c)
    hostcalls.flushCallbacks(world, label)
    return (marshal.readers.tecs_sheet(sheet))
end

---@param sheet integer
---@param frame integer
---@return any # a Sprite that shows that frame
function sheets.sprite(sheet, frame)
    check.integer(frame, 0, sheets.length(sheet) - 1, "tecs.gfx.sheets.sprite: the frame")
    local sprite = C.tecs_sheet_sprite(marshal.writers.tecs_sheet(sheet, "tecs.gfx.sheets.sprite: the sheet"), frame)
    return (kinds.byType[engine.type("Sprite")].copy(current.world(), sprite))
end

---@param sheet integer
---@param name string as it is in the sheet's JSON
---@return integer? frame
function sheets.find(sheet, name)
    local frame = find(sheet, name)
    return frame >= 0 and frame or nil
end

---@class tecs.SheetSlice
---@field bounds { x: integer, y: integer, width: integer, height: integer } from the frame's top left
---@field sprite any a Sprite that shows that part alone
---@field nineSlice any a NineSlice for that sprite
---@field pivot any a Pivot for that sprite
---@field framePivot any the same point, for a sprite that shows the whole frame

---@param sheet integer
---@param name string
---@param frame? integer 0 by default
---@return tecs.SheetSlice? # nil if there is no such slice in that frame
function sheets.slice(sheet, name, frame)
    local slice = sliceOf(sheet, name, frame or 0)
    local Pivot = engine.type("Pivot")
    return slice and {
        bounds = slice.bounds,
        sprite = engine.type("Sprite").new(slice.sprite),
        nineSlice = engine.type("NineSlice").new(slice.nineSlice),
        pivot = Pivot.new(slice.pivot),
        framePivot = Pivot.new(slice.framePivot),
    }
end

return sheets
