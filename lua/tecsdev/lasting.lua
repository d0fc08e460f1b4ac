-- Sounds play on and physics bodies collide even when nothing refers to them any more. Of each that a file has made
-- twice by running again, one has to be ended.
local Run = require("tecsdev.run")
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")

local lasting = {}

local madeBy = heap.privateTable() -- for each run, in order

---@param object any a Source or a Body, which may have been released or destroyed
local function finish(object)
    pcall(object.destroy or object.stop, object)
end

---@param run tecsdev.Run? that did not apply
function lasting.discard(run)
    for _, object in ipairs(madeBy[run] or {}) do
        finish(object)
    end
end

---The older of two stays, unless the game has only the newer.
---@param merged {old: tecsdev.Run, new: tecsdev.Run}[]
function lasting.settle(merged)
    local held
    for _, runs in ipairs(merged) do
        for index, now in ipairs(madeBy[runs.new] or {}) do
            local was = (madeBy[runs.old] or {})[index]
            if was and getmetatable(was) == getmetatable(now) then
                held = held or heap.census()
                if not held[now] then
                    finish(now)
                    madeBy[runs.new][index] = was
                elseif not held[was] then
                    finish(was)
                end
            end
        end
    end
end

---@param object any
local function note(object)
    local run = Run.active[#Run.active]
    if run then
        madeBy[run] = madeBy[run] or {}
        table.insert(madeBy[run], object)
    end
end

function lasting.install()
    heap.private[debug.getregistry()._loveobjects] = true -- LÖVE's weak list of every object
    patch.whenLoaded("love.audio", function(audio) patch.observe(audio, "newSource", note) end)
    patch.whenLoaded("love.physics", function(physics) patch.observe(physics, "newBody", note) end)
end

return lasting
