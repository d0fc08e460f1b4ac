-- Draws the red bar across the top of the window. The session decides whether there is one, and what it says.
local ffi = require("ffi")
local channel = require("tecsdev.channel")

local bar = {}

local FONT_SIZE = 13
local font

---@param hasWorld boolean whether the game uses Tecs
function bar.draw(hasWorld)
    local style = channel.C.tecs_dev_bar_of(channel.session, hasWorld)
    if style == nil then
        return
    end
    local graphics = love.graphics
    font = font or graphics.newFont(FONT_SIZE)
    local width, height = graphics.getDimensions()
    local _, lines = font:getWrap(ffi.string(style.text), math.max(width - 2 * style.margin, FONT_SIZE))
    local shown = math.min(#lines, math.max(math.floor(height * 2 / 3 / font:getHeight()), 2))
    graphics.push("all")
    graphics.reset()
    graphics.setColor(style.red, style.green, style.blue)
    graphics.rectangle("fill", 0, 0, width, shown * font:getHeight() + 2 * style.margin)
    graphics.setColor(1, 1, 1)
    graphics.setFont(font)
    graphics.print(table.concat(lines, "\n", 1, shown), style.margin, style.margin)
    graphics.pop()
end

return bar
