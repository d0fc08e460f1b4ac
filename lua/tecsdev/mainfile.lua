-- A save of main.lua restarts the game, unless all that has changed is the `render` table that it gives to tecs2d.run.
-- The rest of the file must not run a second time, so that table is cut out of the text.
local signatures = require("tecsdev.signatures")

local mainfile = {}

local running ---@type string? the text that the game has

---@param text string
---@param name string
---@return boolean
local function mentions(text, name)
    return text:find("%f[%w_]" .. name .. "%f[^%w_]") ~= nil
end

---@param text string
---@return string? # code that gives the render settings, with the one-line locals that they use
---@return string? # the rest of the file, less the locals that nothing else uses
local function split(text)
    local name = not text:find("%f[%w_]render%s*=%s*{") and text:match("%f[%w_]render%s*=%s*([%w_]+)") or "render"
    local first, last, settings = text:find("%f[%w_]" .. name .. "%s*=%s*(%b{})")
    if not first then
        return nil, text
    end
    local code, rest, above = "return " .. settings, text:sub(last + 1), {}
    for line in (text:sub(1, first - 1) .. "\n"):gmatch("(.-)\n") do
        table.insert(above, line)
    end
    for index = #above, 1, -1 do
        local line, isSetting, isShared = above[index], false, false
        for declared in (line:match("^%s*local%s+([%w_,%s]+)=") or ""):gmatch("[%w_]+") do
            isSetting, isShared = isSetting or mentions(code, declared), isShared or mentions(rest, declared)
        end
        code = isSetting and line .. "\n" .. code or code
        rest = (isShared or not isSetting) and line .. "\n" .. rest or rest
    end
    return code, rest
end

---@param code string?
---@return table? # nil if it uses something that only the whole file defines
local function evaluate(code)
    local chunk = loadstring(code or "", "@main.lua")
    local globals = setmetatable({}, { __index = function(_, name) return assert(rawget(_G, name)) end })
    local ran, settings = pcall(chunk and setfenv(chunk, globals) or error)
    return ran and settings or nil
end

---@class tecsdev.MainEdit
---@field text string
---@field isRender boolean the render settings have changed
---@field was table? the old ones, if nothing else has changed
---@field now table?

---@return tecsdev.MainEdit
function mainfile.compare()
    local text = signatures.readFile("main.lua") or ""
    local oldCode, oldRest = split(running or "")
    local newCode, newRest = split(text)
    local edit = { text = text, isRender = oldCode ~= newCode }
    if edit.isRender and oldRest == newRest then
        edit.was, edit.now = evaluate(oldCode), evaluate(newCode)
    end
    return edit
end

---@param text string? that the game now has; by default, what is in the file
function mainfile.accept(text)
    running = text or signatures.readFile("main.lua")
end

return mainfile
