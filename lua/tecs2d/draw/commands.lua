-- A command is one call of love.graphics, with copies of its arguments and of the state that it depends on.

---The scene's image of one camera.
---@class DrawView
---@field width integer
---@field height integer
---@field scale number from screen positions to its pixels, before `x` and `y` are added
---@field x number
---@field y number

---The state that seldom changes, which commands share.
---@class DrawStyle
---@field blendMode string
---@field alphaMode string
---@field shader? any
---@field stencilMode string
---@field [string] any

---@class DrawCommand
---@field name string
---@field view DrawView
---@field style DrawStyle
---@field count integer of its arguments, which are its items
---@field mask? DrawMask
---@field uniforms? table
---@field [any] any

local commands = {
    ---LÖVE's own functions, by name.
    ---@type table<string, function>
    functions = {},
    replaying = false,
    ---That of the latest call. Whoever else changes LÖVE's transform clears it.
    ---@type number[]?
    matrix = nil,
}

local SHAPES = { "arc", "circle", "ellipse", "line", "points", "polygon", "rectangle" }
local OTHERS = { "draw", "drawInstanced", "drawLayer", "print", "printf" }
local FAR = 4096 -- LÖVE has no getter for its transform, and points this far apart give its axes precisely

local graphics ---@type table
local isShape = {}

---@param module table love.graphics, before anything in it is wrapped
function commands.install(module)
    graphics = module
    for _, name in ipairs(SHAPES) do
        commands.functions[name], isShape[name] = graphics[name], true
    end
    for _, name in ipairs(OTHERS) do
        commands.functions[name] = graphics[name]
    end
end

---Games fill the same table, Quad or Transform anew for each call.
---@param value any
---@return any
function commands.copy(value)
    if type(value) == "table" then
        local copy = {}
        for index, item in ipairs(value) do
            copy[index] = commands.copy(item)
        end
        return copy
    end
    local kind = type(value) == "userdata" and value.type and value:type()
    if kind == "Quad" then
        local x, y, width, height = value:getViewport()
        local quad = graphics.newQuad(x, y, width, height, value:getTextureDimensions())
        quad:setLayer(value:getLayer())
        return quad
    end
    return kind == "Transform" and value:clone() or value
end

local now, latest = {}, {}

---@return DrawStyle # the same table as before if nothing has changed
local function captureStyle()
    now.blendMode, now.alphaMode = graphics.getBlendMode()
    now.stencilMode, now.stencilValue = graphics.getStencilTest()
    now.left, now.top, now.width, now.height = graphics.getScissor()
    now.red, now.green, now.blue, now.alpha = graphics.getColorMask()
    now.shader, now.wireframe = graphics.getShader(), graphics.isWireframe()
    local same = now.shader == latest.shader and now.left == latest.left
    for key, value in pairs(now) do
        same = same and latest[key] == value
    end
    if not same then
        now, latest = {}, now
    end
    return latest
end

local latestMatrix = {}

---@return number[] # the same table as before if nothing has changed
local function captureMatrix()
    local x, y = graphics.transformPoint(0, 0)
    local xx, xy = graphics.transformPoint(FAR, 0)
    local yx, yy = graphics.transformPoint(0, FAR)
    xx, xy, yx, yy = (xx - x) / FAR, (xy - y) / FAR, (yx - x) / FAR, (yy - y) / FAR
    local m = latestMatrix
    if m[5] ~= x or m[6] ~= y or m[1] ~= xx or m[2] ~= xy or m[3] ~= yx or m[4] ~= yy then
        latestMatrix = { xx, xy, yx, yy, x, y }
    end
    return latestMatrix
end

---@param name string
---@param view DrawView
---@param ... any
---@return DrawCommand
function commands.capture(name, view, ...)
    local command = {
        name = name,
        view = view,
        style = captureStyle(),
        count = select("#", ...),
        caller = debug.getinfo(3, "fl"),
        color = { graphics.getColor() },
        matrix = captureMatrix(),
        ...,
    }
    for index = 1, command.count do
        command[index] = commands.copy(command[index])
    end
    if isShape[name] then
        local pointSize = graphics.getPointSize()
        command.pen = { graphics.getLineWidth(), graphics.getLineStyle(), graphics.getLineJoin(), pointSize }
    elseif name == "print" or name == "printf" then
        command.font = graphics.getFont()
    else
        command.cullMode = graphics.getMeshCullMode()
    end
    return command
end

local transform

---Makes the call, with its colour, transform and pen. The rest of the state is the caller's to set.
---@param command DrawCommand
function commands.call(command)
    local m, pen = command.matrix, command.pen
    if m ~= commands.matrix then
        commands.matrix, transform = m, transform or love.math.newTransform()
        graphics.replaceTransform(transform:setMatrix(m[1], m[3], 0, m[5], m[2], m[4], 0, m[6], 0, 0, 1, 0, 0, 0, 0, 1))
    end
    graphics.setColor(command.color)
    if pen then
        graphics.setLineWidth(pen[1])
        graphics.setLineStyle(pen[2])
        graphics.setLineJoin(pen[3])
        graphics.setPointSize(pen[4])
    elseif command.font then
        graphics.setFont(command.font)
    elseif command.cullMode ~= graphics.getMeshCullMode() then
        graphics.setMeshCullMode(command.cullMode)
    end
    local ok, failure = pcall(commands.functions[command.name], unpack(command, 1, command.count))
    if not ok then
        local caller, cause = command.caller, tostring(failure):gsub("to '%?'", "to '" .. command.name .. "'")
        error(("%s:%d: %s"):format(debug.getinfo(caller.func, "S").short_src, caller.currentline, cause), 0)
    end
end

---Sets the scissor and the wireframe.
---@param command DrawCommand
function commands.applyStyle(command)
    local style, view = command.style, command.view
    if style.left then
        local left, top = style.left * view.scale + view.x, style.top * view.scale + view.y
        local right, bottom = left + style.width * view.scale, top + style.height * view.scale
        left, top = math.floor(left + 0.5), math.floor(top + 0.5)
        graphics.setScissor(left, top, math.floor(right + 0.5) - left, math.floor(bottom + 0.5) - top)
    else
        graphics.setScissor()
    end
    graphics.setWireframe(style.wireframe)
end

return commands
