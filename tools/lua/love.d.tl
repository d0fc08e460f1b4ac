-- LÖVE 11 for Teal: the callbacks and the everyday functions. Any other function can be called with any arguments, and
-- gives `any`. For all of LÖVE, put the love.d.tl of the teal-types project at the top of the game's folder.
global record love
    record Object
        metamethod __index: function(any, name: string): (function)
    end
    record Image
        getWidth: function(self: love.Image): (integer)
        getHeight: function(self: love.Image): (integer)
        getDimensions: function(self: love.Image): (integer, integer)
        metamethod __index: function(any, name: string): (function)
    end
    record Font
        getWidth: function(self: love.Font, text: string): (integer)
        getHeight: function(self: love.Font): (integer)
        metamethod __index: function(any, name: string): (function)
    end
    record Module
        metamethod __index: function(any, name: string): (function)
    end
    record Settings
        identity: string
        version: string
        gammacorrect: boolean
        window: {string:any}
        modules: {string:boolean}
    end

    record graphics
        getWidth: function(): (integer)
        getHeight: function(): (integer)
        getDimensions: function(): (integer, integer)
        newCanvas: function(width?: integer, height?: integer, settings?: any): (love.Image)
        newFont: function(...: any): (love.Font)
        newImage: function(source: any, settings?: any): (love.Image)
        newParticleSystem: function(image: love.Image, capacity?: integer): (love.Object)
        newQuad: function(x: number, y: number, width: number, height: number, ...: any): (love.Object)
        newShader: function(code: string, vertexCode?: string): (love.Object)
        newSpriteBatch: function(image: love.Image, capacity?: integer, usage?: string): (love.Object)
        metamethod __index: function(any, name: string): (function)
    end
    record audio
        newSource: function(source: any, kind?: string): (love.Object)
        metamethod __index: function(any, name: string): (function)
    end
    record filesystem
        read: function(path: string, size?: integer): (string, any)
        metamethod __index: function(any, name: string): (function)
    end
    record keyboard
        isDown: function(...: string): (boolean)
        metamethod __index: function(any, name: string): (function)
    end
    record math
        random: function(): (number)
        random: function(least: integer, most?: integer): (integer)
        noise: function(...: number): (number)
        metamethod __index: function(any, name: string): (function)
    end
    record mouse
        getPosition: function(): (number, number)
        isDown: function(...: integer): (boolean)
        metamethod __index: function(any, name: string): (function)
    end
    record physics
        newBody: function(world: love.Object, x?: number, y?: number, kind?: string): (love.Object)
        newFixture: function(body: love.Object, shape: any, density?: number): (love.Object)
        newWorld: function(gravityX?: number, gravityY?: number, sleeps?: boolean): (love.Object)
        metamethod __index: function(any, name: string): (function)
    end
    record timer
        getDelta: function(): (number)
        getFPS: function(): (integer)
        getTime: function(): (number)
        metamethod __index: function(any, name: string): (function)
    end
    data: love.Module
    event: love.Module
    image: love.Module
    joystick: love.Module
    sound: love.Module
    system: love.Module
    thread: love.Module
    touch: love.Module
    window: love.Module

    -- `function love.keypressed(...)` must list all parameters; `love.keypressed = function(...)` may leave some out.
    conf: function(settings: love.Settings)
    run: function
    load: function()
    update: function(dt: number)
    draw: function()
    quit: function(): (boolean)
    focus: function(hasFocus: boolean)
    resize: function(width: integer, height: integer)
    keypressed: function(key: string, scancode: string, isRepeat: boolean)
    keyreleased: function(key: string, scancode: string)
    textinput: function(text: string)
    mousemoved: function(x: number, y: number, dx: number, dy: number, isTouch: boolean)
    mousepressed: function(x: number, y: number, button: integer, isTouch: boolean, presses: integer)
    mousereleased: function(x: number, y: number, button: integer, isTouch: boolean, presses: integer)
    wheelmoved: function(x: number, y: number)
    gamepadaxis: function(joystick: love.Object, axis: string, value: number)
    gamepadpressed: function(joystick: love.Object, button: string)
    gamepadreleased: function(joystick: love.Object, button: string)
end
