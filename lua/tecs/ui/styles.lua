-- Turns tables into the interface's styles, themes and settings. A style is read for each control in each frame, so
-- that makes no garbage.
local ffi = require("ffi")
local check = require("tecs.check")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")
local settings = require("tecs.ffi.settings")

local styles = {}

---@class tecs.ui.Style
---@field color? number[] red, green, blue and perhaps alpha
---@field region? integer[] x, y, width and height
---@field [string] any the other fields of tecs_ui_style

---@class tecs.ui.Look
---@field color? number[]
---@field outline? number[]
---@field text? number[]
---@field [string] any the other fields of tecs_ui_look

---@class tecs.ui.Words
---@field [string] any the fields of tecs_ui_words

---@class tecs.ui.Theme
---@field accent? number[]
---@field shade? number[]
---@field [string] any the other fields of tecs_ui_theme

---@class tecs.ui.Settings
---@field [string] any the fields of tecs_ui_settings

settings.define("tecs.ui.Style", "tecs_ui_style")
settings.define("tecs.ui.Look", "tecs_ui_look")
settings.define("tecs.ui.Words", "tecs_ui_words")
settings.define("tecs.ui.Theme", "tecs_ui_theme")
settings.define("tecs.ui.Settings", "tecs_ui_settings")

---@alias tecs.ui.Filler fun(values: any, what: string)

---@param target any
---@param struct string
---@return tecs.ui.Filler # which writes into `target`, by the names of the fields or in their order
local function fillerOf(target, struct)
    local setters, names = {}, {}
    for position, field in ipairs(native.structs[struct]) do
        local name, what = field.name, ("tecs.ui: '%s'"):format(field.name)
        if native.structs[field.type] and not marshal.writers[field.type] then
            local part = target[name]
            local fill = fillerOf(part, field.type)
            setters[name] = function(values)
                if field.type == "tecs_color" then
                    part.a = 1
                end
                fill(values, what)
            end
        else
            local write = marshal.writer(field)
            setters[name] = function(value)
                target[name] = write(value, what)
            end
        end
        names[name] = true
        setters[position] = not struct:find("^tecs_ui_") and setters[name] or nil
    end
    return function(values, what)
        for key, value in pairs(check.type(values, "table", what)) do
            if not setters[key] then
                check.keys({ [key] = value }, names, what)
            end
            setters[key](value)
        end
    end
end

---The struct is used again by the next call.
---@param struct string
---@return fun(values: table?, what: string): any
local function converterOf(struct)
    local blank, filled, size = ffi.new(struct), ffi.new(struct), ffi.sizeof(struct)
    local fill = fillerOf(filled, struct)
    return function(values, what)
        if values == nil then
            return blank
        end
        styles.latest = values -- the struct points into its strings, so they must not be collected yet
        ffi.fill(filled, size --[[@as integer]])
        fill(values, what)
        return filled
    end
end

styles.style, styles.theme = converterOf("tecs_ui_style"), converterOf("tecs_ui_theme")
styles.image = marshal.writers.tecs_image

---@param target any a tecs_ui_settings
---@param values tecs.ui.Settings
---@param what string
function styles.settings(target, values, what)
    fillerOf(target, "tecs_ui_settings")(values, what)
end

return styles
