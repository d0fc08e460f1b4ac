-- A Lua game's sounds are LÖVE's, so a thread of LÖVE's decodes them. C counts them among what is being preloaded.
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local current = require("tecs.world.current")

local LABEL, GAME = "tecs2d.loading.preload", { world = current.world }
local announce = bind("tecs_preload_by_host", LABEL, GAME)
local isScripted = bind("tecs_preload_is_scripted", LABEL, GAME)
local C = require("tecs.ffi.native").C

local sounds = {}

local EXTENSIONS = " wav ogg oga mp3 flac xm mod it s3m "

local THREAD = [[
require("love.sound")
local requests, results = ...
for path in requests.pop, requests do
    local ok, result = pcall(love.sound.newSoundData, path)
    results:push({ path = path, data = ok and result or nil, error = not ok and result or nil })
end
]]

---@type table<string, any> SoundData by path, until the game takes it
local decoded = {}

---@type table<string, boolean>
local pending = {}

---@type { thread: any, requests: any, results: any }? while any are pending
local worker

---@param path string
---@return boolean
function sounds.isSound(path)
    return EXTENSIONS:find(" " .. (path:match("%.(%w+)$") or ""):lower() .. " ", 1, true) ~= nil
end

---@param label string
local function needSound(label)
    if not (love and love.sound) then
        check.raise("%s: sounds need love.sound", label)
    end
end

---@param path string
---@param data any
---@param failure string?
local function finish(path, data, failure)
    decoded[path], pending[path] = data, nil
    C.tecs_preload_host_done(current.world()._handle, path, failure and ("%s: %s"):format(path, failure))
end

---Called before each frame. The thread ends whenever it runs out of requests, so that none is left when the game quits.
function sounds.poll()
    if not worker then
        return
    end
    for result in worker.results.pop, worker.results do
        if pending[result.path] then
            finish(result.path, result.data, result.error)
        end
    end
    if not next(pending) then
        sounds.cancel()
    elseif worker.requests:getCount() > 0 and not worker.thread:isRunning() then
        worker.thread:start(worker.requests, worker.results)
    end
end

---@param path string
function sounds.preload(path)
    needSound(LABEL)
    announce(path)
    if decoded[path] then
        finish(path, decoded[path])
    elseif isScripted() or not love.thread then
        local ok, result = pcall(love.sound.newSoundData, path)
        finish(path, ok and result or nil, not ok and tostring(result) or nil)
    elseif not pending[path] then
        local threads = love.thread
        worker = worker
            or { thread = threads.newThread(THREAD), requests = threads.newChannel(), results = threads.newChannel() }
        pending[path] = true
        worker.requests:push(path)
    end
end

function sounds.cancel()
    if worker then
        worker.requests:clear()
        worker.thread:wait()
    end
    worker, pending = nil, {}
end

---Called when the game ends.
function sounds.clear()
    sounds.cancel()
    decoded = {}
end

---@param path string
---@return any soundData
function sounds.take(path)
    needSound("tecs2d.loading.takeSound")
    local data = decoded[path]
    if not data then
        local ok, result = pcall(love.sound.newSoundData, path)
        data = ok and result or check.raise("tecs2d.loading.takeSound: %s: %s", path, result)
    end
    decoded[path] = nil
    return data
end

return sounds
