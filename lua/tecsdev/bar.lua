-- The red bar across the top of the window.
local utf8 = require("utf8")

local bar = {}

local MARGIN, FONT_SIZE, LONGEST = 10, 13, 4000
local font

---@param text string
---@return string # that LÖVE can print
local function printable(text)
    text = text:sub(1, LONGEST):gsub("\t", "    "):gsub("\27%[[%d;]*m", ""):gsub("%s+$", "")
    while true do
        local valid, at = utf8.len(text)
        if valid then
            return text
        end
        text = text:sub(1, at - 1) .. "?" .. text:sub(at + 1)
    end
end

---@param heading string
---@param text string
function bar.draw(heading, text)
    local graphics = love.graphics
    font = font or graphics.newFont(FONT_SIZE)
    local width, height = graphics.getDimensions()
    local _, lines = font:getWrap(printable(heading .. "\n" .. text), math.max(width - 2 * MARGIN, FONT_SIZE))
    local shown = math.min(#lines, math.max(math.floor(height * 2 / 3 / font:getHeight()), 2))
    graphics.push("all")
    graphics.reset()
    graphics.setColor(0.7, 0.08, 0.08)
    graphics.rectangle("fill", 0, 0, width, shown * font:getHeight() + 2 * MARGIN)
    graphics.setColor(1, 1, 1)
    graphics.setFont(font)
    graphics.print(table.concat(lines, "\n", 1, shown), MARGIN, MARGIN)
    graphics.pop()
end

return bar
