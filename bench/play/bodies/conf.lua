function love.conf(settings)
    settings.window.width, settings.window.height, settings.window.vsync = 16, 16, 0
    settings.modules.audio = false
end
