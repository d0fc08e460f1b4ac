function love.conf(settings)
    settings.window.title = "Garden"
    settings.window.width, settings.window.height = 1280, 720
    settings.window.resizable = true
end
