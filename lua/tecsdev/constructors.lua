-- Wraps LÖVE's constructors, so that `assets` and `objects` learn of each object that the game makes.
local Run = require("tecsdev.run")
local assets = require("tecsdev.assets")
local objects = require("tecsdev.objects")
local patch = require("tecsdev.patch")

local constructors = {}

local NAMES = {
    ["love.audio"] = "^newSource$",
    ["love.filesystem"] = "^newFileData$",
    ["love.graphics"] = "^%a*[nN]ew%u",
    ["love.image"] = "^new%a*Data$",
    ["love.math"] = "^new",
    ["love.physics"] = "^new",
    ["love.sound"] = "^new",
    ["love.thread"] = "^newThread$",
}

local active = Run.active

---@param name string
---@param original function
---@param make function which makes the same object and does nothing else
---@return function
local function watched(name, original, make)
    local readsFiles = assets.CONSTRUCTORS[name]
    return function(...)
        local run = active[#active]
        local mayRunAgain = run and run.name ~= "main"
        if assets.isConstructing or not (readsFiles or mayRunAgain) then
            return original(...)
        end
        assets.isConstructing = true
        local isMade, object, failure = pcall(original, ...)
        assets.isConstructing = false
        if not isMade then
            error(patch.rename(object, name), 2)
        elseif not object then
            return object, failure
        elseif readsFiles then
            assets.noteMade(object, make, ...)
        end
        return mayRunAgain and objects.note(run, object, make, ...) or object
    end
end

function constructors.install()
    for module, pattern in pairs(NAMES) do
        patch.whenLoaded(module, function(functions)
            local newFont = functions.newFont
            for name, original in pairs(functions) do
                if name:find(pattern) then
                    functions[name] = watched(name, original, name == "setNewFont" and newFont or original)
                end
            end
        end)
    end
end

return constructors
