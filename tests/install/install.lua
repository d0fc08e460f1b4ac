-- Each way of installing gives a command that makes, runs and reloads games outside the checkout.
-- tests/command/ship.c covers `make install`, find_package and pkg-config.
local driver = require("driver")
local suite = require("suite")

local function tryGames(tecs)
    for language, file in pairs({ c = "src/main.c", lua = "game.lua" }) do
        local game = suite.project({ [".keep"] = "" })
        game.tecs = tecs
        game:run("tecs new . --lang " .. language)
        suite.equal(game:run("tecs run --headless --frames 2 --screenshot .shot.png"), "")
        assert(#driver.read(game:path(".shot.png")) > 5000, "the picture shows next to nothing")
        game:dev():expect("dev: started")
        game:edit(file, "= 90", "= 91")
        game:expect("[tecs dev] reloaded")
        driver.signal(game.pid, "TERM")
        game:finish()
        suite.equal(game:shell('grep -rlIF -e "$SOURCE/include" -e "$BUILD/" build'), "")
    end
end

suite.case("a Debian package", function()
    local place = suite.project({ [".keep"] = "" })
    place:run('cpack --config "$BUILD/CPackConfig.cmake" -B .. && dpkg-deb --extract ../tecs_*.deb .')
    suite.holds(place:run("dpkg-deb --field ../tecs_*.deb Depends"), "ninja-build")
    tryGames(place:path("usr/bin/tecs"))
end)

suite.case("a rock", function()
    local place = suite.project({ [".keep"] = "" })
    local luarocks = "luarocks --lua-version 5.1 --tree " .. driver.quote(place.top .. "/rocks")
    place:run('cd "$SOURCE" && ' .. luarocks .. " make MAKE=true") -- the engine is built already
    local count = "local world = require('tecs').newWorld(); world:spawn(); print(world:getStats().entities)"
    suite.equal(place:run(('eval "$(%s path)" && luajit -e "%s"'):format(luarocks, count)), "1\n")
    tryGames(place.top .. "/rocks/bin/tecs")
end)

suite.case("FetchContent from a git URL", function()
    local place = suite.project({
        ["../game/CMakeLists.txt"] = [[
            cmake_minimum_required(VERSION 3.21)
            project(game C)
            include(FetchContent)
            FetchContent_Declare(tecs GIT_REPOSITORY ${URL} GIT_TAG main)
            FetchContent_MakeAvailable(tecs)
            add_executable(game src/main.c)
            target_link_libraries(game PRIVATE tecs::tecs)
        ]],
    })
    place.folder = place.top
    place:run([[
        set -e
        git init --quiet --bare --initial-branch main engine.git
        git --git-dir engine.git --work-tree "$SOURCE" add --all
        git --git-dir engine.git --work-tree "$SOURCE" -c user.name=Test -c user.email= commit --quiet --message Sources
        cp -R "$SOURCE"/templates/c/* game
        cmake -S game -B made -G Ninja -DURL="file://$PWD/engine.git"
        cmake --build made
        cp -R game/assets made
        cmake --install made --prefix prefix]])
    suite.equal(place:run("TECS_HEADLESS=1 TECS_FRAMES=2 made/game && rm -rf made engine.git"), "")
    tryGames(place:path("prefix/bin/tecs"))
end)

suite.finish()
