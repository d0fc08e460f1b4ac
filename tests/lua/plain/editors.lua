-- The declarations for editors, which the build writes beside the modules.
local harness = require("harness")

local folder = package.searchpath("tecs", package.path):gsub("%.lua$", "/editors/")

local function holds(path, lines)
    local file = assert(io.open(folder .. path))
    local text = file:read("*a")
    file:close()
    for _, line in ipairs(lines) do
        assert(text:find(line, 1, true), path .. " lacks " .. line)
    end
    return text
end

harness.test("LuaLS: what is written in Lua, bound from C, and declared as a component", function()
    local text = holds("luals/tecs.lua", {
        "---@param entity integer\n---@param Type T\n---@return T\nfunction tecs_World:getMut(entity, Type)",
        "---@param screenX number\n---@param screenY number\n---@return number x\n---@return number y\n",
        "---@class tecs.gfx.Tint : tecs.Component\n---@field r number\n",
    })
    assert(loadstring(text) and loadstring(holds("luals/tecs2d.lua", { "function tecs2d_input.isKeyDown(key) end" })))
end)

harness.test("LuaLS: settings come from their C structs, with the comments there", function()
    local text = holds("luals/tecs.lua", {
        "---@field shadowSoftness? number default 1\n",
        "---@field bloom? tecs.Bloom\n",
        "---@field visible? boolean\n",
    })
    assert(not text:find("disableShadows", 1, true))
    holds("luals/tecs2d.lua", { "---@field render? tecs.RenderConfig\n" })
end)

harness.test("Teal: the same", function()
    holds("teal/tecs.d.tl", {
        "getMut: function<T>(self: tecs.World, entity: integer, Type: T): (T)",
        "toWorld: function(self: tecs.Camera, screenX: number, screenY: number): (number, number)",
        "newComponent: function<T>(options: tecs.ComponentOptions<T>): (T)",
        "newTagComponent: function(options: tecs.TagOptionsAlone): (tecs.Untyped)",
        "get: function(self: tecs.World, entity: integer, Type: tecs.StringComponent): (string)",
        "Key: tecs.StringComponent\n",
        "PIPELINE: tecs.Key<tecs.Pipeline>\n",
        "metamethod __call: function(self: tecs.gfx.Tint, r?: number, g?: number",
    })
    holds("teal/tecs2d.d.tl", { "record Resize is tecs.Component\n        width: integer\n" })
    holds("love/love.d.tl", { "global record love\n" })
end)

harness.test("Teal: every type that is named is declared", function()
    local text, declared = holds("teal/tecs.d.tl", {}) .. holds("teal/tecs2d.d.tl", {}), {}
    for _, keyword in ipairs({ "record", "interface", "enum" }) do
        for name in text:gmatch(keyword .. " (%w+)") do
            declared[name] = true
        end
    end
    for path, name in text:gsub("%-%-[^\n]*", ""):gmatch("(tecs2?d?%.[%w.]-(%w+))%f[^%w.]") do
        assert(declared[name], path .. " is not declared")
    end
end)
