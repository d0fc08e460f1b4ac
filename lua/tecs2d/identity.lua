-- LÖVE names a game's save folder after the folder that it runs from, so all games in a build/ would share one. This
-- gives a game without an identity of its own the one that it has when it is run from its sources, or packaged.
local filesystem = love and love.filesystem
local project = filesystem and filesystem.getIdentity() == "build" and filesystem.getSource():match("([^/]+)/build/*$")
if project and not project:find("^%.*$") then
    filesystem.setIdentity((project:gsub("^%.+", ""):gsub("%.[^.]+$", ""):gsub("%.", "_")))
end
