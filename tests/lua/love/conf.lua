function love.conf(settings)
    settings.identity, settings.gammacorrect = "tecs-tests", os.getenv("GAMMA") ~= nil
    settings.window.width, settings.window.height, settings.window.vsync = 128, 96, 0
    settings.modules.audio = false
end
