function love.conf(config)
    config.window.title = "Tecs"
    config.window.width, config.window.height = 1280, 720
    config.window.resizable = true
end
