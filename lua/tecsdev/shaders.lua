-- Which files each shader came from and who loaded it, noted as the game loads them.
local Run = require("tecsdev.run")
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")

local shaders = {}

---@class tecsdev.Shader
---@field stages (string|{path: string, head: string?, tail: string?})[] code, or a file and the code around its text
---@field objects table<any, true> weak
---@field byMain boolean? loaded by a function of main.lua

---Those that were loaded while no module's top level ran, by signature.
---@type table<string, tecsdev.Shader>
shaders.unowned = {}

local LARGEST = 2 ^ 20 -- bytes of a file that is searched for shader code

local texts = {} -- the shader files that the game has read itself
local uniforms = heap.privateTable() -- for each shader, what was last sent to each name
local newShader, read
local sendsWatched = false

---@param code any an argument of newShader
---@return string|table
local function stageOf(code)
    if type(code) == "userdata" and code.getFilename then
        code = code:getFilename()
    end
    if type(code) ~= "string" then
        return code:getString()
    elseif not code:find("\n", 1, true) and love.filesystem.getInfo(code, "file") then
        return { path = patch.normalise(code) }
    end
    for path, text in pairs(texts) do
        local first, last = code:find(text, 1, true)
        if first then
            return { path = path, head = code:sub(1, first - 1), tail = code:sub(last + 1) }
        end
    end
    return code
end

---@param shader any
local function watchUniforms(shader)
    uniforms[shader] = {}
    if sendsWatched then
        return
    end
    sendsWatched = true
    local methods = getmetatable(shader)
    for _, name in ipairs({ "send", "sendColor" }) do
        local send = methods[name]
        methods[name] = function(self, uniform, ...)
            local sent = uniforms[self]
            if sent and type(uniform) == "string" then
                sent[uniform] = { send = send, isGames = not Run.active[1], count = select("#", ...), ... }
            end
            return send(self, uniform, ...)
        end
    end
end

---@param shader any
---@param ... any the arguments of newShader
local function note(shader, ...)
    local stages, words, hasFile = {}, {}, false
    for index = 1, math.min(select("#", ...), 2) do
        local code = select(index, ...)
        if code then
            local stage = stageOf(code)
            stages[#stages + 1], words[#words + 1] = stage, stage.path and stage.path .. (stage.head or "") or stage
            hasFile = hasFile or stage.path ~= nil
        end
    end
    watchUniforms(shader)
    local innermost = Run.active[#Run.active]
    local caller = not innermost and debug.getinfo(3, "S")
    local run = innermost and innermost.name ~= "plugin" and innermost -- which need not run again for a shader
    if run or hasFile then
        local known, signature = run and run.shaders or shaders.unowned, table.concat(words, "\0")
        known[signature] = known[signature] or { stages = stages, objects = setmetatable({}, { __mode = "k" }) }
        known[signature].objects[shader] = true
        known[signature].byMain = known[signature].byMain or caller and caller.source == "@main.lua"
    end
end

---@param shader tecsdev.Shader
---@param files table<string, true>
---@return string[] # those of them that it is made from
function shaders.filesAmong(shader, files)
    local paths = {}
    for _, stage in ipairs(shader.stages) do
        paths[#paths + 1] = files[stage.path] and stage.path or nil
    end
    return paths
end

---Compiles a shader from its files as they are now.
---@param shader tecsdev.Shader
---@param errorPath string the file to name in an error
---@return any? # a LÖVE Shader
---@return string? error
function shaders.compile(shader, errorPath)
    local code, above = {}, 0
    for index, stage in ipairs(shader.stages) do
        local text = stage.path and read(stage.path)
        if stage.path and not text then
            return nil, stage.path .. ": the game uses this shader, and its file has gone"
        end
        code[index] = stage.head and stage.head .. text .. stage.tail or stage.path or stage
        if stage.head and stage.path == errorPath then
            above = select(2, stage.head:gsub("\n", ""))
        end
    end
    local compiled, result = pcall(newShader, unpack(code))
    if compiled then
        return result
    end
    local line = tostring(result):match("Line (%d+)")
    local cause = tostring(result):gsub("%s+$", ""):gsub("%s*\n%s*", " ")
    return nil, ("%s:%d: %s"):format(errorPath, math.max((tonumber(line) or 1) - above, 1), cause)
end

---Sends a new shader what its predecessor was sent, and makes it current if that is. What a top level has sent to the
---new one stays, unless the game has since sent the old one something else.
---@param old any
---@param new any
function shaders.copyState(old, new)
    uniforms[new] = uniforms[new] or {}
    for name, sent in pairs(uniforms[old] or {}) do
        -- The edit may have removed the uniform, or changed its type.
        if (sent.isGames or not uniforms[new][name]) and pcall(sent.send, new, name, unpack(sent, 1, sent.count)) then
            uniforms[new][name] = sent
        end
    end
    if love.graphics.getShader() == old then
        love.graphics.setShader(new)
    end
end

---@param text any
---@param first string the arguments of love.filesystem.read, whose path may follow a container type
---@param second any
local function noteText(text, first, second)
    local path = type(second) == "string" and second or first
    local mayBeShader = type(text) == "string" and #text < LARGEST and not path:find("%.lua$")
    if mayBeShader and (text:find("%seffect%s*%(") or text:find("vec4%s+position%s*%(")) then
        texts[patch.normalise(path)] = text
    end
end

function shaders.install()
    read = patch.observe(love.filesystem, "read", noteText)
    patch.whenLoaded("love.graphics", function(graphics) newShader = patch.observe(graphics, "newShader", note) end)
end

return shaders
