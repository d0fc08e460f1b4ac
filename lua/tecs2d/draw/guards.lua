-- Keeps recorded commands from seeing what the game changes after the call. A shader's uniforms are noted as they are
-- sent. A command whose Text, SpriteBatch or the like is about to change is first drawn into a canvas.
local commands = require("tecs2d.draw.commands")

local guards = { recording = false }

local graphics ---@type table

-- ---- Uniforms ----

---By each shader that has been used in Draw: its latest sends by name. Commands share such a table, so a send makes a
---new one.
local sent = setmetatable({}, { __mode = "k" })

---By shader: the table of `sent` that it has now, if that is not the latest.
local replayed = {}

---@param methods table Shader's
---@param name string
local function noteSends(methods, name)
    local original = methods[name]
    methods[name] = function(shader, uniform, ...)
        if (guards.recording or sent[shader]) and not commands.replaying then
            original(shader, uniform, ...)
            local sends, send = {}, { method = original, count = select("#", ...), ... }
            for index = 1, send.count do
                send[index] = commands.copy(send[index])
            end
            for key, earlier in pairs(sent[shader] or {}) do
                sends[key] = earlier
            end
            sends[uniform] = send
            sent[shader] = sends
            return
        end
        return original(shader, uniform, ...)
    end
end

---@param shader any
---@return table?
function guards.uniformsOf(shader)
    if shader then
        sent[shader] = sent[shader] or {}
    end
    return shader and sent[shader]
end

---Gives a shader the uniforms that it had when a command was recorded.
---@param shader any
---@param uniforms table
function guards.send(shader, uniforms)
    local current = replayed[shader] or sent[shader]
    for name, send in pairs(current ~= uniforms and uniforms or {}) do
        if current[name] ~= send then
            send.method(shader, name, unpack(send, 1, send.count))
        end
    end
    replayed[shader] = uniforms
end

---Gives each shader the uniforms that the game has sent last.
function guards.sendLatest()
    for shader in pairs(replayed) do
        guards.send(shader, sent[shader])
        replayed[shader] = nil
    end
end

-- ---- Objects that change ----

local CHANGES = {
    Canvas = "renderTo",
    Font = "setLineHeight",
    Image = "replacePixels",
    Mesh = "setDrawMode setDrawRange setTexture setVertex setVertexAttribute setVertexMap setVertices",
    ParticleSystem = "emit reset setColors setOffset setQuads setSizes setTexture update",
    SpriteBatch = "add addLayer clear set setDrawRange setLayer setTexture",
    Text = "add addf clear set setf setFont",
}

---By blend mode: the mode and the grey that give a canvas which does the same when it is drawn with the first mode.
local BAKING = {
    multiply = { "multiply", 1 },
    darken = { "darken", 1 },
    subtract = { "add", 0 },
    replace = { "alpha", 0, "alpha" },
}

---The commands that wait to draw each object.
---@type table<any, DrawCommand[]>
local waiting = {}
local canvases, canvasCount = {}, 0

---@param view DrawView
---@return any
local function nextCanvas(view)
    canvasCount = canvasCount + 1
    local canvas = canvases[canvasCount]
    if not (canvas and canvas:getWidth() == view.width and canvas:getHeight() == view.height) then
        if canvas then
            canvas:release()
        end
        canvas = graphics.newCanvas(view.width, view.height, { format = "rgba8", dpiscale = 1 })
        canvases[canvasCount] = canvas
    end
    return canvas
end

---Draws a command now, and has it draw the result in its place.
---@param command DrawCommand
local function bake(command)
    local style, canvas = command.style, nextCanvas(command.view)
    local mode, grey, later = unpack(BAKING[style.blendMode] or { style.blendMode, 0 })
    graphics.push("all")
    graphics.setCanvas(canvas)
    graphics.setScissor()
    graphics.setStencilTest()
    graphics.setColorMask()
    graphics.clear(grey, grey, grey, grey)
    graphics.setBlendMode(mode, style.alphaMode)
    graphics.setShader(style.shader)
    if style.shader then
        guards.send(style.shader, command.uniforms)
    end
    commands.matrix = nil
    commands.call(command)
    graphics.pop()

    local baked = { blendMode = later or style.blendMode, alphaMode = "premultiplied", shader = false }
    command.style, command.name, command.count, command[1] = setmetatable(baked, { __index = style }), "draw", 1, canvas
    command.color, command.matrix, command.font, command.cullMode = { 1, 1, 1, 1 }, { 1, 0, 0, 1, 0, 0 }, nil, "none"
end

---@param object any that is about to change
local function bakeWaiting(object)
    local list = waiting[object]
    if list and not commands.replaying then
        waiting[object], commands.replaying = nil, true
        for _, command in ipairs(list) do
            bake(command)
        end
        guards.sendLatest()
        commands.replaying = false
    end
end

local guarded = {}

---A type is guarded only once a command uses it, so other games pay nothing.
---@param object any
---@param kind string
local function guardType(object, kind)
    local methods = getmetatable(object)
    guarded[kind] = true
    for name in (CHANGES[kind] .. " release"):gmatch("%S+") do
        local original = methods[name]
        methods[name] = function(self, ...)
            bakeWaiting(self)
            return original(self, ...)
        end
    end
end

---@param command DrawCommand
function guards.watch(command)
    local object = command.font or command[1]
    local kind = type(object) == "userdata" and object.type and object:type() or ""
    if CHANGES[kind] then
        if not guarded[kind] then
            guardType(object, kind)
        end
        waiting[object] = waiting[object] or {}
        table.insert(waiting[object], command)
    end
end

---@param target any what setCanvas takes
local function bakeCanvases(target)
    if type(target) ~= "table" then
        return bakeWaiting(target)
    end
    for _, item in ipairs(target) do
        bakeCanvases(item)
    end
end

---@param module table love.graphics
function guards.install(module)
    graphics = module
    local setCanvas, shaderMethods = graphics.setCanvas, debug.getregistry().Shader
    function graphics.setCanvas(...)
        if next(waiting) then
            bakeCanvases({ ... })
        end
        return setCanvas(...)
    end
    noteSends(shaderMethods, "send")
    noteSends(shaderMethods, "sendColor")
end

---Ends the frame, and releases the canvases that it has not needed.
function guards.clear()
    for index = #canvases, canvasCount + 1, -1 do
        table.remove(canvases, index):release()
    end
    canvasCount = 0
    if next(waiting) then
        waiting = {}
    end
end

return guards
