---@param settings table
function love.conf(settings)
    settings.window.width, settings.window.height = 320, 180
end
