-- What `tecs package --target windows` makes, and what it refuses.
local driver = require("driver")
local suite = require("suite")

local PACKAGE, FOLDER = "tecs package --target windows", "dist/Zoë's game-windows/"

local function template(language)
    local project = suite.project({ [".keep"] = "" })
    project:run("rm .keep && tecs new . --lang " .. language)
    return project
end

local function zipped(project, pattern)
    return project:run("unzip -Z1 " .. pattern)
end

local SYSTEM_DLLS = " advapi32 bcrypt gdi32 imm32 kernel32 msvcrt ole32 oleaut32 opengl32"
    .. " setupapi shell32 user32 version winmm "

-- Gives the file's headers, once it is known to need nothing that a player may lack.
local function standsAlone(project, path)
    local headers = project:run("x86_64-w64-mingw32-objdump -p " .. driver.quote(path))
    suite.holds(headers, "DLL Name: KERNEL32.dll")
    for name in headers:gmatch("DLL Name: (%S+)%.dll") do
        suite.holds(SYSTEM_DLLS, " " .. name:lower() .. " ")
    end
    return headers
end

local c = template("c")

suite.case("the template is small, has no console, and needs only Windows", function()
    suite.holds(c:run(PACKAGE), "dist/Zoë's game-windows.zip")
    suite.holds(standsAlone(c, FOLDER .. "Zoë's game.exe"), "(Windows GUI)")
    local zip = driver.read(c:path("dist/Zoë's game-windows.zip"))
    assert(#zip < 5e6, #zip)
    suite.holds(zipped(c, "dist/*.zip"), "Zoë's game-windows/assets/garden.tmx\n")
    suite.lacks(zipped(c, "dist/*.zip"), "main.c")
    for _, work in ipairs({ "Tecs", "DejaVu font", "MinGW-w64", "sdl2", "freetype2", "zlib" }) do
        suite.holds(driver.read(c:path(FOLDER .. "NOTICES.txt")), work .. " ====")
    end

    c:run("rm -r build dist && " .. PACKAGE)
    assert(driver.read(c:path("dist/Zoë's game-windows.zip")) == zip, "the same game gave another zip")
end)

suite.case("paths with other capitals than their files are found", function()
    local game = template("c")
    game:run("touch assets/été.png 'assets/a&b.png'")
    game:write("src/more.c", '// "assets/TILES.png"\nconst char *paths[] = {"assets/Hero.png", "Assets/%d.png"};\n')
    game:write("assets/a.tsx", "<tileset name='Hero.png'>\n<image source='..\\assets\\A&amp;B.png'/></tileset>")
    game:write("assets/a.json", '{"frames": [{"filename": "Hero.png"}], "meta": {"image": "\\u00c9t\\u00e9.png"}}')
    local output = game:fail(PACKAGE)
    suite.holds(output, "src/more.c:2: assets/Hero.png: there is only assets/hero.png")
    suite.holds(output, "src/more.c:2: Assets/: there is only assets,")
    suite.holds(output, "assets/a.tsx:2: assets/A&B.png: there is only assets/a&b.png")
    suite.holds(output, "assets/a.json:1: assets/Été.png: there is only assets/été.png")
    suite.holds(output, "4 path(s)")
end)

suite.case("the icon is the project's, in each size", function()
    c:run(PACKAGE)
    local before = driver.read(c:path(FOLDER .. "Zoë's game.exe"))
    c:run("cp assets/hero.png icon.png && " .. PACKAGE)
    local program, sides = driver.read(c:path(FOLDER .. "Zoë's game.exe")), {}
    assert(program ~= before, "the icon has not changed")
    for high, low in program:gmatch("\137PNG\r\n\26\n%z%z%z\13IHDR%z%z(.)(.)") do
        sides[#sides + 1] = high:byte() * 256 + low:byte()
    end
    suite.equal(table.concat(sides, " "), "16 24 32 48 64 256")

    c:write("icon.png", "not a picture")
    suite.holds(c:fail(PACKAGE), "icon.png: ")
    c:run("rm icon.png")
end)

suite.case("names that Windows cannot hold are refused", function()
    local causes = { ["assets/what?.txt"] = "one of <>", ["assets/aux.png"] = "a device", ["old./a"] = "ends in a dot",
        ["assets/HERO.png"] = "ignores case" }
    for name, cause in pairs(causes) do
        c:write(name, "text")
        local output = c:fail(PACKAGE)
        suite.holds(output, name)
        suite.holds(output, cause)
        c:run("rm " .. driver.quote(name))
    end
end)

suite.case("without the SDK, or with that of another version, the command says what to run", function()
    local build = suite.tecs:match("^(.*)/bin/tecs$")
    c:run(("mkdir -p .other/bin .other/lib && cp %s .other/bin && cp -rL %s/include .other"):format(
        driver.quote(suite.tecs), driver.quote(build)))
    suite.holds(c:fail(".other/bin/" .. PACKAGE), "sources, run\n    make sdk TARGET=windows\n")
    c:run(("ln -s %s/lib/tecs .other/lib && echo >>.other/include/tecs/base.h"):format(driver.quote(build)))
    suite.holds(c:fail(".other/bin/" .. PACKAGE), "another version of Tecs")
end)

-- ---- Lua ----

local lua = template("lua")

local WORLD = [[
package.path = "./?.lua"
local tecs = require("tecs")
local Score = tecs.newFFIComponent({ name = "Score", fields = { { "points", "int32_t" } } })
local world = tecs.newWorld()
local entity = world:spawn(Score(42))
world:saveSnapshot({ path = "Ω.sav" })
world:despawn(entity)
world:loadSnapshot({ path = "Ω.sav" })
print(jit.os, world:get(entity, Score).points)
]]

suite.case("a .love has the engine for both platforms, and LuaJIT for Windows runs it", function()
    suite.holds(lua:run(PACKAGE), "dist/Zoë's game.love")
    for _, name in ipairs({ "tecs/ffi/libtecs.so", "tecs/ffi/tecs.dll", "tecs/NOTICES-windows.txt", "main.lua" }) do
        suite.holds(zipped(lua, "dist/*.love"), name .. "\n")
    end
    lua:run("unzip -q dist/*.love -d .unzipped")
    standsAlone(lua, ".unzipped/tecs/ffi/tecs.dll")
    lua:write(".unzipped/world.lua", WORLD)
    suite.equal(lua:run('cd .unzipped && wine "$LUAJIT" world.lua && test -f Ω.sav'), "Windows\t42\r\n")
end)

-- LuaJIT stands in for LÖVE, which is also a program with a lua51.dll beside it.
suite.case("--love fuses the game with LÖVE, from its zip, its folder or its executable", function()
    lua:run([[mkdir -p .love/love-win64 && cd .love && cp "$LUAJIT" love-win64/love.exe &&
        cp "${LUAJIT%/*}/lua51.dll" love-win64 && echo zlib >love-win64/license.txt && touch love-win64/lovec.exe &&
        cmake -E tar cf love.zip --format=zip love-win64]])
    local love = driver.read(lua:path(".love/love-win64/love.exe"))
    for _, given in ipairs({ "love.zip", "love-win64", "love-win64/love.exe" }) do
        lua:run("rm -rf dist && " .. PACKAGE .. " --love .love/" .. given)
        suite.equal(zipped(lua, "dist/*.zip"):gsub("[^\n]*/", ""),
            "NOTICES.txt\nZoë's game.exe\nlicense.txt\nlua51.dll\ntecs.dll\n")
        assert(driver.read(lua:path(FOLDER .. "Zoë's game.exe")):sub(1, #love + 2) == love .. "PK", "not fused")
    end
    local fused = lua:shell("unzip -Z1 dist/*/*.exe") -- which warns of the bytes before the archive
    suite.holds(fused, "main.lua\n")
    suite.lacks(fused, "libtecs.so")

    suite.holds(lua:fail(PACKAGE .. " --love .love"), "love.exe: No such file")
    lua:run("cp /bin/sh .love/love.exe")
    suite.holds(lua:fail(PACKAGE .. " --love .love"), "no program for 64-bit Windows")
    suite.holds(lua:fail("tecs run --target windows"), "with --love")
end)

suite.finish()
