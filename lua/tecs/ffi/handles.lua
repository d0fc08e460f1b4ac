-- In Lua an image, a sheet, a font or a material is a number that follows from its name, where C counts them as they
-- are loaded. So the number means the same in every process, wherever the game has put it, and a snapshot can tell it
-- from the other numbers in a table.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C

local handles = {}

local FIRST = C.TECS_LUA_FIRST_ASSET_NUMBER

---@class HandleType
---@field name string in C
---@field kind integer a tecs_lua_asset
---@field numbers integer[] by C's id
---@field ids table<integer, integer> by number
---@field ofObject? fun(object: any): integer gives the number for an object of LÖVE's

---@type table<string, HandleType>
handles.byName = {}

---The type of each number that stands for an asset.
---@type table<number, HandleType>
handles.types = {}

for _, noun in ipairs({ "image", "sheet", "font", "material", "mesh" }) do
    local name = "tecs_" .. noun
    handles.byName[name] = { name = name, kind = C["TECS_LUA_ASSET_" .. noun:upper()], numbers = {}, ids = {} }
end

---Numbers the assets that C has added since the last call. If two names hash alike, the later asset takes the next free
---number.
---@param handleType HandleType
local function numberNewAssets(handleType)
    local id = #handleType.numbers + 1
    local number = C.tecs_lua_asset_number(handleType.kind, id)
    while number ~= 0 do
        while handles.types[number] do
            number = FIRST + (number + 1) % FIRST
        end
        handleType.numbers[id], handleType.ids[number], handles.types[number] = number, id, handleType
        id = id + 1
        number = C.tecs_lua_asset_number(handleType.kind, id)
    end
end

---Both converters leave 0, which is no asset, as it is. They also pass C's own ids, which the tables in snapshots of
---format 1 hold.
---@param handleType HandleType
---@return Converter write
---@return fun(id: integer): integer read
function handles.converters(handleType)
    local numbers, ids = handleType.numbers, handleType.ids
    local function write(number, what)
        if type(number) == "userdata" and handleType.ofObject then
            number = handleType.ofObject(number)
        end
        if not ids[number] and check.integer(number, 0, 2 ^ 32 - 1, what) >= FIRST then
            numberNewAssets(handleType)
        end
        return ids[number] or number
    end
    local function read(id)
        if not numbers[id] and id ~= 0 then
            numberNewAssets(handleType)
        end
        return numbers[id] or id
    end
    return write, read
end

---@param number integer of an asset
---@return string? # what `load` takes
function handles.save(number)
    local handleType = handles.types[number]
    local savedName = C.tecs_lua_asset_saved_name(handleType.kind, handleType.ids[number])
    return savedName ~= nil and handleType.name .. "\0" .. ffi.string(savedName) or nil
end

---@param text string
---@return HandleType?
---@return string savedName
local function split(text)
    local name, savedName = text:match("^(%Z*)%z(%Z*)$")
    return handles.byName[name], savedName
end

---Loads the asset unless it is loaded already. That is harmless if the snapshot is then refused.
---@param world tecs.World
---@param text string
---@return integer? number nil if the text is damaged
function handles.load(world, text)
    local handleType, savedName = split(text)
    if handleType then
        local id = C.tecs_lua_asset_find(world._bridge, handleType.kind, savedName:match("^[^\1]*"), savedName)
        numberNewAssets(handleType)
        return handleType.numbers[id]
    end
end

---Called after the restore. Puts back an asset that the game has changed since the save, and reports one that is
---missing.
---@param world tecs.World
---@param text string that `load` has accepted
function handles.restore(world, text)
    local handleType, savedName = split(text)
    C.tecs_lua_asset_restore(world._bridge, assert(handleType).kind, savedName)
end

return handles
