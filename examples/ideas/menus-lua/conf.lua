function love.conf(settings)
    settings.window.width, settings.window.height = 1280, 720
end
