-- The functions that make a struct's instances. Each is written out for its layout, so that LuaJIT can compile it.
local ffi = require("ffi")
local assign = require("tecs.ffi.struct").assign
local check = require("tecs.check")
local compile = require("tecs.ffi.compile")
local kinds = require("tecs.kinds")
local texts = require("tecs.ffi.texts")

local makers = {}

---@param layout Layout
---@return boolean # whether each member is a single number, boolean, pointer or text
local function isFlat(layout)
    for _, member in ipairs(layout.members) do
        if member.count > 0 or member.nested or ffi.sizeof(member.ctype) > 8 then
            return false
        end
    end
    return #layout.members <= 32
end

---@param layout Layout
---@param ctype ffi.ctype*
---@return fun(): any
function makers.blank(layout, ctype)
    local defaults, size = layout.defaults, assert(ffi.sizeof(ctype))
    return function()
        local instance = ffi.new(ctype)
        if defaults ~= nil then
            ffi.copy(instance, defaults, size)
        end
        return instance
    end
end

---@param layout Layout
---@param ctype ffi.ctype*
---@return fun(pointer: any): any # makes an instance with the same values, and its own text
function makers.copier(layout, ctype)
    local lines = { "function(pointer) local instance = new(ctype) copy(instance, pointer, size)" }
    for index, member in ipairs(layout.members) do
        lines[#lines + 1] = member.text and ("assign(instance, members[%d], instance[%q])"):format(index, member.name)
            or nil
    end
    lines[#lines + 1] = "return instance end"
    local upvalues = { new = ffi.new, copy = ffi.copy, ctype = ctype, size = ffi.sizeof(ctype), assign = assign }
    upvalues.members = layout.members
    return compile(lines, upvalues)
end

---@param defaults any an instance
---@param member Member
---@return string # the member's default, as Lua code
local function defaultOf(defaults, member)
    local default = defaults[member.storage]
    if type(default) == "boolean" then
        return tostring(default)
    elseif type(default) == "number" and math.abs(default) < math.huge then
        return ("%.17g"):format(default)
    end
    return ("defaults[%q]"):format(member.storage)
end

---The __call of the type: takes the fields in their order, or one table that names them.
---@param layout Layout
---@param ctype ffi.ctype*
---@param named? fun(values: table): any
---@param lenient boolean further arguments are ignored, and are no error
---@return function
function makers.constructor(layout, ctype, named, lenient)
    local blank, flat, first = makers.blank(layout, ctype), isFlat(layout), layout.members[1]
    local upvalues = { new = ffi.new, ctype = ctype, type = type, assign = assign, blank = blank, named = named }
    upvalues.members, upvalues.raise, upvalues.name = layout.members, check.raise, layout.name
    upvalues.getmetatable, upvalues.anchor = getmetatable, texts.anchor
    local arguments, lines, anchors, defaults = {}, { "" }, {}, blank()
    local takesTable = named and first.count == 0 and not first.nested
    local byName = takesTable and "if type(a1) == 'table' and not getmetatable(a1) then return (named(a1)) end" or ""
    lines[2] = flat and "" or byName .. " local instance = blank()"
    for index, member in ipairs(layout.members) do
        local line = "if a# ~= nil then assign(instance, members[#], a#) end"
        if flat then
            local anchor = member.text and "if type(a#) == 'string' then anchor(instance, members[#], a#) end" or ""
            anchors[index] = anchor:gsub("#", index)
            line = ("if type(a#) ~= '%s' %s then if a# == nil then a# = %s else %s %s end end"):format(
                member.accepts or "",
                member.limit and ("or a# >= %.0f"):format(member.limit) or "",
                defaultOf(defaults, member),
                index == 1 and byName or "",
                "a# = write#(a#, @)"
            )
            upvalues["write" .. index] = member.write
        end
        local substitutes = { ["#"] = index, ["@"] = ("%q"):format(member.label) }
        arguments[index], lines[#lines + 1] = "a" .. index, (line:gsub("[#@]", substitutes))
    end
    if not lenient then
        lines[#lines + 1] = ("if excess ~= nil then raise('%%s takes at most %d values', name) end"):format(#arguments)
    end
    local list = table.concat(arguments, ", ")
    upvalues.defaults, lines[1] = defaults, ("function(_, %s, excess)"):format(list)
    lines[#lines + 1] = flat and ("local instance = new(ctype, %s) %s"):format(list, table.concat(anchors, " ")) or ""
    upvalues.note, upvalues.methods = kinds.note, layout.methods
    lines[#lines + 1] = kinds.note and "note(instance, methods._kind) return instance end" or "return instance end"
    return compile(lines, upvalues)
end

---Makes the function that prepares an instance for C. It copies the fields into one reused struct, because compiled
---code can then avoid allocating the instance. Without the JIT there is nothing to gain, and the result is nil.
---@param layout Layout
---@param ctype ffi.ctype*
---@return function?
function makers.stager(layout, ctype)
    if layout.hasText or not (jit.status() and isFlat(layout)) then
        return nil
    end
    local lines = { "function(instance)" }
    for _, member in ipairs(layout.members) do
        lines[#lines + 1] = ("copy[%q] = instance[%q]"):format(member.storage, member.storage)
    end
    lines[#lines + 1] = "return copy end"
    return compile(lines, { copy = ffi.new(ctype) })
end

return makers
