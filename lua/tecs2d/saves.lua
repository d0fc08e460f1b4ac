-- A recording carries the save folder as it was at the start. A replay plays in a copy of that, beside the player's
-- own folder, and so overwrites no save.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C

local saves = {}

---The save folder that has been prepared, and its packed contents if the run is being recorded.
local prepared, packed = nil, nil

---@param name string
---@return string?
local function runOption(name)
    local value = C.tecs_lua_getenv(name)
    return value ~= nil and value[0] ~= 0 and ffi.string(value) or nil
end

---Runs when tecs2d is loaded, since the game's files may read their saves at once. A second call does nothing, unless
---the game has changed its identity.
function saves.prepare()
    local files, recording = love.filesystem, runOption("TECS_REPLAY")
    local playerFolder = files.getSaveDirectory()
    if playerFolder == prepared then
        return
    elseif recording then
        files.setIdentity(files.getIdentity() .. "-replay")
        files.createDirectory("") -- which has LÖVE make the folder, and read from it
        if not C.tecs_lua_replay_saves(recording, playerFolder, files.getSaveDirectory()) then
            check.raise("%s", ffi.string(C.tecs_error()))
        end
    end
    prepared = files.getSaveDirectory()
    packed = runOption("TECS_RECORD") and ffi.gc(ffi.new("tecs_buffer"), C.tecs_buffer_free)
    packed = packed and C.tecs_lua_pack_saves(prepared, packed) and packed
end

---@param app any
function saves.record(app)
    saves.prepare()
    if packed then
        C.tecs_lua_record_saves(app, packed)
    else
        C.tecs_app_record_saves(app, prepared) -- which says why, if the folder cannot be packed
    end
    packed = nil
end

return saves
