-- Applies the rule for state to a C array or struct that a run has made. The game may hold pointers into it, so the old
-- one stays in use, and each number in it that the game has not changed takes the edit.
local ffi = require("ffi")
local patch = require("tecsdev.patch")
local signatures = require("tecsdev.signatures")

local cdata = {}

---LuaJIT 2.0 lacks this function, so there the contents of all types are opaque.
---@type (fun(id: number): { info: integer, size: integer?, sib: integer?, name: string? })?
local typeinfo = rawget(ffi, "typeinfo")

-- The encoding of `info`, as in LuaJIT's lj_ctype.h: a kind in the top four bits, flags, and a type's id in the low 16.
local NUMBER, STRUCT, POINTER, ARRAY, ENUM, TYPEDEF, ATTRIBUTE, FIELD, BITFIELD = 0, 1, 2, 3, 5, 7, 8, 9, 10
local IS_UNION, IS_CONST = 0x00800000, 0x02000000

---@class tecsdev.Layout
---@field kind "number"|"address"|"opaque"|"array"|"struct" opaque parts cannot be merged; addresses are skipped
---@field size integer? in bytes; nil if the length is variable
---@field info integer? of a number: whether it is signed, a float and so on
---@field element tecsdev.Layout?
---@field fields { name: string?, offset: integer, layout: tecsdev.Layout }[]?

---@param id number of a C type
---@return tecsdev.Layout
local function layoutOf(id)
    if not typeinfo then
        return { kind = "opaque" }
    end
    local ctype = typeinfo(id)
    local kind, inner = bit.rshift(ctype.info, 28), bit.band(ctype.info, 0xffff)
    if kind == TYPEDEF or kind == ATTRIBUTE or kind == ENUM then
        return layoutOf(inner)
    elseif kind == NUMBER then
        return { kind = "number", size = ctype.size, info = ctype.info }
    elseif kind == ARRAY then
        return { kind = "array", size = ctype.size, element = layoutOf(inner) }
    elseif kind == POINTER then
        -- Addresses differ from run to run without any edit, except those of string constants.
        local target = typeinfo(inner)
        local isText = target.size == 1 and bit.band(target.info, IS_CONST) ~= 0
        return { kind = isText and "opaque" or "address", size = ctype.size }
    elseif kind ~= STRUCT or bit.band(ctype.info, IS_UNION) ~= 0 then
        return { kind = "opaque", size = ctype.size }
    end
    local fields, member = {}, ctype
    while member.sib do
        member = typeinfo(member.sib)
        local memberKind = bit.rshift(member.info, 28)
        if memberKind == FIELD or memberKind == ATTRIBUTE then -- the second is a struct or union without a name
            local layout = layoutOf(bit.band(member.info, 0xffff))
            fields[#fields + 1] = { name = member.name, offset = member.size, layout = layout }
        elseif memberKind == BITFIELD then
            local layout = { kind = "opaque", size = bit.band(bit.rshift(member.info, 16), 0x7f) }
            fields[#fields + 1] = { name = member.name, offset = member.size, layout = layout }
        end
    end
    return { kind = "struct", size = ctype.size, fields = fields }
end

---@param value ffi.cdata*
---@return tecsdev.Layout
local function layoutOfValue(value)
    return layoutOf(tonumber(ffi.typeof(value)) or 0)
end

---@param value ffi.cdata*
---@return string? # a copy of its bytes, if it is an array or a struct
function cdata.bytes(value)
    local name = tostring(ffi.typeof(value))
    local isAggregate = name:find("%]>$") and not name:find("%([*&]") or name:find("^ctype<[%a ]*struct [%w_]+>$")
        or name:find("^ctype<[%a ]*union [%w_]+>$")
    -- A ctype object answers like one of its instances, but has no contents, and converts to its id.
    return isAggregate and not tonumber(value) and ffi.string(ffi.cast("const char *", value), ffi.sizeof(value)) or nil
end

---@class tecsdev.CDataEdit
---@field live any a pointer to the bytes of the value that the game uses
---@field was string its bytes at the end of the old run
---@field now string those of the new run's value
---@field isOverruled boolean? the game has changed a number that was edited
---@field isIncomplete boolean? an opaque part was edited

---@param edit tecsdev.CDataEdit
---@param layout tecsdev.Layout
---@param offset integer
local function mergePart(edit, layout, offset)
    local size = layout.size or #edit.now - offset
    local was, now = edit.was:sub(offset + 1, offset + size), edit.now:sub(offset + 1, offset + size)
    if was == now then
        return
    elseif layout.kind == "number" then
        local live = ffi.string(edit.live + offset, size)
        if live == was then
            ffi.copy(edit.live + offset, now, size)
        elseif live ~= now then
            edit.isOverruled = true
        end
    elseif layout.kind == "array" then
        for at = offset, offset + size - 1, layout.element.size do
            mergePart(edit, layout.element, at)
        end
    elseif layout.kind == "struct" then
        for _, field in ipairs(layout.fields) do
            mergePart(edit, field.layout, offset + field.offset)
        end
    elseif layout.kind == "opaque" then
        edit.isIncomplete = true
    end
end

---@param swap tecsdev.Swap
---@param name string for messages
---@param old ffi.cdata* the value that stays in use
---@param new ffi.cdata* of the same size
---@param edit tecsdev.CDataEdit
local function mergeValue(swap, name, old, new, edit)
    local layout = layoutOfValue(old)
    if signatures.describe(layout, math.huge) == signatures.describe(layoutOfValue(new), math.huge) then
        mergePart(edit, layout, 0)
    else
        edit.isIncomplete = true
    end
    if edit.isOverruled then
        swap:noteKept(name)
    end
    if edit.isIncomplete then
        patch.say("%s is C data that cannot take this edit, so it does not show: F9 restarts afresh", name)
    end
end

---Merges the contents of all paired C values when the swap commits.
---@param swap tecsdev.Swap
---@param match tecsdev.Match
function cdata.merge(swap, match)
    for new, old in next, match.newToOld do
        local was, now = match.old.bytes[old], match.new.bytes[new]
        if now then
            match.new.bytes[old], match.new.bytes[new] = now, nil
        end
        if was and now and was ~= now then
            local name = match.names[old] or ("a value in " .. match.new.path)
            table.insert(swap.finish, function()
                mergeValue(swap, name, old, new, { live = ffi.cast("char *", old), was = was, now = now })
            end)
        end
    end
end

return cdata
