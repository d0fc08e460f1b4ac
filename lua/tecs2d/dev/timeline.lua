-- Lua's share of the timeline: saving and restoring the world, and what is heard and saved in the past. The rest is in
-- src/devtools/timeline.
local ffi = require("ffi")
local kinds = require("tecs.kinds")
local random = require("tecs.snapshot.random")
local silence = require("tecs2d.dev.silence")
local snapshots = require("tecs.world.snapshots")
local tecs = require("tecs")
local tools = require("tecs2d.dev.tools")
local variables = require("tecs2d.dev.variables")

local timeline = {}

---What a save costs in Lua: for any world, and for each byte that its tables are encoded as.
local SECONDS_FOR_A_SAVE, SECONDS_FOR_A_BYTE = 50e-6, 60e-9
local SECONDS_TO_SURVEY = 0.5e-9 -- a byte; a world with table components is saved twice
local SECONDS_FOR_A_VARIABLE = 300e-9
local SAVES_BETWEEN_PRUNINGS = 32
local BYTES_FOR_A_TABLE = 40 -- until a save has told better

---@type any, any, any
local task, frame, value = ffi.new("tecs_timeline_task"), ffi.new("tecs_timeline_frame"), ffi.new("tecs_value")

local handle ---@type any NULL or nil without a timeline
local encodedBytes, encodedTables, surveyedBytes ---@type number, number, number of the latest save
local variableCount ---@type integer likewise
local playerIdentity, usesCopy ---@type string?, boolean

---@param app any
function timeline.install(app)
    handle = tools.tecs_timeline_install(app)
    encodedBytes, encodedTables, surveyedBytes, variableCount = 0, 0, 0, 0
    playerIdentity, usesCopy = nil, false
    variables.reset()
end

---@return boolean # false while the run is recorded or replayed
function timeline.isOn()
    return handle ~= nil
end

-- ---- The save folder ----

---@param inThePast boolean
local function chooseSaveFolder(inThePast)
    local files = love.filesystem
    if inThePast ~= usesCopy then
        usesCopy = inThePast
        files.setIdentity(playerIdentity .. (inThePast and "-timeline" or ""))
    elseif not usesCopy and files.getIdentity() ~= playerIdentity then
        playerIdentity = files.getIdentity()
        tools.tecs_timeline_watch_saves(handle, files.getSaveDirectory(), files.getSaveDirectory() .. "-timeline")
    end
end

---Comes when the game ends.
function timeline.close()
    if handle ~= nil then
        chooseSaveFolder(false)
        silence.set(false)
    end
    handle = nil
    variables.reset()
end

-- ---- Between frames ----

---@param world tecs.World
local function save(world)
    if task.id % SAVES_BETWEEN_PRUNINGS == 0 then
        variables.prune(tonumber(task.firstFrame) or 0)
    end
    encodedBytes, encodedTables = snapshots.saveInto(world, task.world), world._valueCount
    surveyedBytes = encodedTables > 0 and tonumber(task.world.size) or 0
    variableCount = variables.save(world, task)
end

---@param world tecs.World
local function restore(world)
    silence.set(true)
    chooseSaveFolder(true)
    love.filesystem.createDirectory("") -- which has LÖVE make the folder, and read from it
    tools.tecs_timeline_uses_copy(handle)
    if task.variables ~= nil then -- first, so that the game's own handlers have the last word
        variables.restore(task)
    end
    world:loadSnapshot(ffi.string(task.world.data, task.world.size), { quiet = true })
end

---@param world tecs.World
local function estimateCost(world)
    local bytes = encodedBytes + (world._valueCount - encodedTables) * BYTES_FOR_A_TABLE
    local seconds = SECONDS_FOR_A_SAVE + math.max(bytes, 0) * SECONDS_FOR_A_BYTE + surveyedBytes * SECONDS_TO_SURVEY
        + variableCount * SECONDS_FOR_A_VARIABLE
    tools.tecs_timeline_set_host_cost(handle, seconds)
end

---Saves and restores whatever the timeline asks for.
---@param world tecs.World
function timeline.catchUp(world)
    if handle == nil then
        return
    end
    chooseSaveFolder(usesCopy)
    estimateCost(world)
    while tools.tecs_timeline_next_task(handle, task) do
        local ok, failure = pcall(task.restores and restore or save, world)
        estimateCost(world)
        tools.tecs_timeline_finish_task(handle, not ok and tostring(failure):gsub("^.-world:%a+Snapshot: ", "") or nil)
    end
end

---@param world tecs.World
function timeline.beginReload(world)
    if handle ~= nil then
        variables.beginReload(world)
    end
end

function timeline.endReload()
    if handle ~= nil then
        variables.endReload()
        tools.tecs_timeline_note_reload(handle)
    end
end

---@return boolean # whether a game that has faulted is to be resumed, because the user wants to go back
function timeline.leavesFault()
    return handle ~= nil and tools.tecs_timeline_leave_fault(handle, true)
end

-- ---- A frame ----

---@param world tecs.World
function timeline.beginFrame(world)
    frame.isHeld, frame.isHidden = false, false
    if handle ~= nil then
        timeline.catchUp(world)
        tools.tecs_timeline_begin_frame(handle, frame)
        silence.set(frame.isMuted)
        chooseSaveFolder(tools.tecs_timeline_uses_copy(handle))
    end
    world._isHidden = frame.isHidden
end

---Gives the events that have waited for this frame, like tecs_app_next_replayed.
---@param _ any
---@param event any a tecs_value
---@return boolean
function timeline.nextEvent(_, event)
    return handle ~= nil and tools.tecs_timeline_next_event(handle, event)
end

---@param world tecs.World
---@param event table a device's
---@return boolean # whether the game must not get it
function timeline.takes(world, event)
    local type, bytes = kinds.stage(world, event, "an event")
    value.type, value.data = type, bytes
    return tools.tecs_timeline_takes(handle, value)
end

jit.off(timeline.takes) -- as input.feed

---Runs the frame's systems. A held frame only draws, and takes no random numbers from the frames to come.
---@param world tecs.World
---@param dt number
function timeline.update(world, dt)
    if not frame.isHeld then
        world:update(dt)
    elseif not frame.isHidden then
        local generators = random.state()
        world:runPhase(tecs.phases.RenderGroup, 0)
        random.restore(generators)
    end
end

return timeline
