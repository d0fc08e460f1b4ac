-- A replay gets a copy of the player's save folder, and so overwrites no save.
local saves = {}

local SUFFIX = "-replay"

---Lists what the save folder holds, each folder before its contents.
---@param folder string
---@param found string[]
---@return string[]
local function list(folder, found)
    for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
        local path = folder .. name
        if love.filesystem.getRealDirectory(path) == love.filesystem.getSaveDirectory() then
            found[#found + 1] = path
            list(path .. "/", found)
        end
    end
    return found
end

function saves.borrow()
    local files, identity = love.filesystem, love.filesystem.getIdentity()
    local paths, contents = list("", {}), {}
    for _, path in ipairs(paths) do
        contents[path] = files.getInfo(path, "file") and files.read(path)
    end

    files.setIdentity(identity .. SUFFIX)
    local stale = list("", {})
    for index = #stale, 1, -1 do
        files.remove(stale[index])
    end
    for _, path in ipairs(paths) do
        if contents[path] then
            assert(files.write(path, contents[path]))
        else
            files.createDirectory(path)
        end
    end
end

return saves
