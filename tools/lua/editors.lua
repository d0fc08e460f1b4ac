-- Writes the declarations for editors and compilers: luals/ and teal/, each with a folder tecs2d, which must exist.
-- usage: luajit editors.lua FOLDER
package.path = arg[0]:gsub("editors%.lua$", "?.lua;") .. package.path
local records = require("api.survey")

for language, extension in pairs({ luals = "lua", teal = "d.tl" }) do
    for _, module in ipairs({ "tecs", "tecs2d", "tecs2d.events", "tecs2d.gfx", "tecs2d.input", "tecs2d.tiled" }) do
        local file = assert(io.open(("%s/%s/%s.%s"):format(arg[1], language, module:gsub("%.", "/"), extension), "w"))
        assert(
            file:write(
                "-- Generated from the Lua layer and the C headers.\n",
                require("api." .. language)(module, records)
            )
        )
        assert(file:close())
    end
end
