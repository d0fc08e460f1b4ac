---@param settings table
function love.conf(settings)
    settings.window.title = "Acorn Hill"
    settings.window.width, settings.window.height = 1280, 720
    settings.window.resizable = true
end
