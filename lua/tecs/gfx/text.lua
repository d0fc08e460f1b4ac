-- Questions about a Text, for typewriters and text fields. An offset counts the bytes before a place in the string, so
-- `string:sub(1, offset)` is what stands before the caret.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C

local text = {
    length = bind("tecs_text_length", "tecs.gfx.text.length"),
    caret = bind("tecs_text_caret", "tecs.gfx.text.caret", { spread = true }),
    offsetAt = bind("tecs_text_offset_at", "tecs.gfx.text.offsetAt"),
    nextGrapheme = bind("tecs_grapheme_next", "tecs.gfx.text.nextGrapheme"),
    previousGrapheme = bind("tecs_grapheme_previous", "tecs.gfx.text.previousGrapheme"),
}

---@param plain string
---@return string # which markup shows as `plain`
function text.escape(plain)
    return (check.text(plain, "tecs.gfx.text.escape: the text"):gsub("%[", "[["))
end

---@param component any a Text
---@param from integer
---@param to integer
---@return table[] boxes that cover the characters between the offsets, each with left, top, right and bottom
function text.selection(component, from, to)
    local label = "tecs.gfx.text.selection"
    local struct = kinds.struct(component, "Text", label .. ": 'text'")
    from, to = marshal.writers.int(from, label .. ": 'from'"), marshal.writers.int(to, label .. ": 'to'")
    local count = C.tecs_text_selection(struct, from, to, nil, 0)
    local found, boxes = ffi.new("tecs_bounds[?]", count), {}
    C.tecs_text_selection(struct, from, to, found, count)
    for index = 1, count do
        boxes[index] = marshal.table(found[index - 1], "tecs_bounds")
    end
    return boxes
end

return text
