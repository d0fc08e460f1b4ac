-- usage: love FOLDER SUITE
package.path = love.filesystem.getSource() .. "/../?.lua;" .. package.path

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

function love.run()
    require(love.arg.parseGameArguments(arg)[1])
    return require("harness").finish
end
