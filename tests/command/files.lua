-- The user's files are safe from the command, whatever they are called and wherever links lead.
local driver = require("driver")
local suite = require("suite")
local case, equal, holds, lacks = suite.case, suite.equal, suite.holds, suite.lacks

local cMain = "int main(void) { return 0; }"

local function inBothLanguages(files, test)
    for main, text in pairs({ ["main.lua"] = "", ["src/main.c"] = cMain }) do
        local game = suite.project(files)
        game:write(main, text)
        test(game, main == "main.lua")
    end
end

local function read(game, path)
    return driver.read(game:path(path))
end

-- ---- new ----

case("new overwrites nothing, and follows no link", function()
    local place = suite.project({ ["a/src/main.c"] = "mine", ["b/notes"] = "mine" })
    holds(place:fail("tecs new a"), "a/src/main.c: exists already")
    equal(place:run("ls -A a; cat a/src/main.c"), "src\nmine")
    holds(place:fail("mkdir c && ln -s ../nowhere c/.gitignore && tecs new c"), "c/.gitignore: exists already")
    holds(place:fail("mkdir d && ln -s ../b d/assets && tecs new d"), "d/assets: is a link")
    holds(place:fail("tecs new b/notes"), "b/notes: should be a folder")
    equal(place:run("ls -A b c d"), "b:\nnotes\n\nc:\n.gitignore\n\nd:\nassets\n")
    equal(place:run("tecs new b >/dev/null && cat b/notes"), "mine")
    holds(place:fail("tecs new b"), "b: exists already")
end)

-- ---- build/ ----

case("a build leaves alone what was in build/", function()
    inBothLanguages({ ["a.txt"] = "a", ["data/same.txt"] = "same", ["build/a.txt"] = "mine",
        ["build/data/same.txt"] = "same", ["build/notes"] = "mine" }, function(game)
        holds(game:fail("tecs build"), "build/a.txt: exists already")
        equal(game:run("find build -type f | sort; cat build/a.txt"),
            "build/a.txt\nbuild/data/same.txt\nbuild/notes\nmine")
        game:run("rm build/a.txt && tecs build && rm -r a.txt data && tecs build")
        equal(game:run("cat build/data/same.txt build/notes; test ! -e build/a.txt"), "samemine")
    end)
end)

case("nor does it take the place of another tool's products", function()
    for _, name in ipairs({ "Zoë's game", "compile_commands.json" }) do
        local game = suite.project({ ["src/main.c"] = cMain, ["build/" .. name] = "mine" })
        holds(game:fail("tecs build"), name .. ": exists already")
        equal(read(game, "build/" .. name), "mine")
    end
end)

case("an output that somebody has changed is set aside or left, and never shipped", function()
    local game = suite.project({ ["main.lua"] = "", ["a.txt"] = "a", ["b.txt"] = "b", ["c.txt"] = "c",
        ["../c"] = "mine" })
    game:run("tecs build && echo mine >build/a.txt && echo mine >build/b.txt && rm b.txt && ln -sf ../../c build/c.txt")
    holds(game:run("tecs package"), "build/a.txt: was not as tecs left it, and is now a.txt.~1~")
    equal(game:run("cd build && cat a.txt a.txt.~1~ b.txt c.txt ../../c"), "amine\nmine\ncmine")
    equal(game:run("cmake -E tar tf dist/*.love"), "a.txt\nc.txt\nmain.lua\n")
end)

case("a copy of a project, with its build/, is still the command's to change", function()
    inBothLanguages({ ["a.txt"] = "a", ["b.txt"] = "b" }, function(game)
        local output = game:run("tecs package && mkdir ../copy && cp -R \"$PWD\" ../copy && cd ../copy/* && "
            .. "echo new >a.txt && rm b.txt && tecs package && cat build/a.txt && test ! -e build/b.txt")
        equal(output:gsub("packaged[^\n]*\n", ""):gsub("  %l[^\n]*\n", ""), "new\n")
    end)
end)

case("build/ and dist/ may be links, but not to where the sources are", function()
    inBothLanguages({ ["data/a.txt"] = "a", ["../elsewhere/notes"] = "mine" }, function(game)
        local before = game:run("find .. -type f | sort")
        for _, link in ipairs({ "build", "dist" }) do
            for _, target in ipairs({ ".", "..", "data" }) do
                holds(game:fail(("ln -sfn %s %s && tecs package"):format(target, link)), link .. ": is a link to ")
            end
            holds(game:fail("ln -sfn nowhere " .. link .. " && tecs package"), link .. ": should be a folder")
            game:run("rm " .. link)
        end
        holds(game:fail("ln -s build dist && tecs package"), "dist: is the same folder as build/")
        equal(game:run("rm -r build dist && find .. -type f | sort"), before)
        game:run("mkdir .out && ln -s ../elsewhere build && ln -s .out dist")
        game:run("tecs package && test -e build/data/a.txt")
        equal(game:run("rm -r data && tecs package >/dev/null && cat build/notes && test ! -e build/data"), "mine")
    end)
end)

case("nothing is written or deleted through a link in build/", function()
    inBothLanguages({ ["data/a.txt"] = "a", ["../elsewhere/outputs"] = "mine" }, function(game)
        game:run("tecs build && mv build/data/a.txt ../elsewhere && rmdir build/data")
        game:run("ln -s ../../elsewhere build/data")
        holds(game:fail("echo new >data/a.txt && tecs build"), "build/data: is a link")
        game:run("rm -r data && tecs build && ln -sf ../../../elsewhere/outputs build/.tecs && echo b >b.txt")
        game:run("ln -s ../../elsewhere build/.tecs-drafts && tecs build")
        holds(game:fail("rm -r build/.tecs && ln -s ../../elsewhere build/.tecs && tecs build"), ".tecs: is a link")
        equal(game:run("cd ../elsewhere && ls -A && cat *"), "a.txt\noutputs\namine")
    end)
end)

case("a damaged or forged list of outputs costs no file", function()
    -- A record that passes every check but that of the file's own bytes comes from another project.
    local other = suite.project({ ["main.lua"] = "", ["notes"] = "theirs", ["link/precious"] = "mine" })
    other:run("tecs build")
    local game = suite.project({ ["main.lua"] = "", ["a.txt"] = "", ["build/notes"] = "mine",
        ["../precious"] = "mine" })
    game:run("ln -s ../.. build/link && tecs build")
    local whole = read(game, "build/.tecs/outputs")
    for number, text in ipairs({ "", whole:sub(1, -4), whole:gsub("a%.txt", "notes") .. "", ("\255\0 "):rep(999),
        whole:gsub("a%.txt", "../../precious") .. "", whole:gsub("a%.txt", game.top .. "/precious") .. "",
        whole .. read(other, "build/.tecs/outputs") }) do
        game:write("build/.tecs/outputs", text)
        game:write("a.txt", tostring(number))
        game:run("tecs build")
        equal(game:run("cat build/a.txt build/notes ../precious"), number .. "minemine")
    end
end)

-- ---- dist/ ----

case("a package leaves alone what else is in dist/", function()
    inBothLanguages({ ["a.txt"] = "a", ["dist/Zoë's game/README"] = "mine", ["dist/.draft/x"] = "mine" }, function(game)
        game:run("tecs package && rm -r a.txt build && tecs package")
        equal(game:run("cat dist/*/README dist/.draft/x; find dist -name a.txt"), "minemine")
    end)
    inBothLanguages({ ["dist/Zoë's game/Zoë's game"] = "mine", ["dist/Zoë's game.love"] = "mine" }, function(game)
        holds(game:fail("tecs package"), ": exists already")
        equal(game:run("find dist -type f -exec cat {} +"), "minemine")
    end)
    local game = suite.project({ ["src/main.c"] = cMain, ["../elsewhere/notes"] = "mine" })
    holds(game:fail([[mkdir dist && ln -s ../../elsewhere "dist/Zoë's game" && tecs package]]), "game: is a link")
    equal(game:run("ls -A ../elsewhere"), "notes\n")
end)

case("a .love is the same whether it was made at once or from an earlier one", function()
    local game = suite.project({ ["main.lua"] = ("-- one\n"):rep(99), ["b.lua"] = ("-- two\n"):rep(99), ["empty"] = "",
        ["c.png"] = ("stored as it is "):rep(9), ["tiny"] = "x", ["caf\233"] = "" })
    game:run("tecs package && echo '-- more' >>b.lua && tecs package && mv dist .first && tecs package")
    game:run("cmp .first/* dist/*")
    local archive = read(game, "dist/Zoë's game.love")
    holds(archive, read(game, "c.png"))
    lacks(archive, "-- one\n-- one")
    game:run("mkdir .out && cd .out && cmake -E tar xf ../dist/* b.lua main.lua empty && cmp b.lua ../b.lua")
    game:write("dist/Zoë's game.love", (archive:gsub("tiny", "mine")))
    holds(game:fail("tecs package"), ".love: exists already")
end)

-- ---- Links in a project ----

case("links that lead round in circles, upwards or into build/ are not followed", function()
    local game = suite.project({ ["main.lua"] = "", ["a/x"] = "", ["b/y"] = "", ["../private"] = "" })
    game:run("ln -s . self && ln -s .. up && ln -s / root && ln -s loop loop && ln -s gone broken && mkfifo pipe && "
        .. "ln -s ../b a/b && ln -s ../a b/a && ln -s build out && tecs build")
    equal(game:run("tecs build && cd build && find * -type f | sort"),
        "built 0 file(s)\na/b/y\na/x\nb/a/x\nb/y\nmain.lua\n")
    game:run("for a in $(seq 14); do mkdir $a; for b in $(seq 14); do ln -s ../$b $a; done; done")
    holds(game:fail("tecs build"), "links lead to this folder in more than 64 ways")
end)

-- ---- Names ----

local odd = { "a b", "it's", 'say "x"', "$HOME", "$(touch ran)", "`touch ran`", "100%s%n", "#1", "a: b", "c:", "a;b",
    "two\nlines", "-rf", "été", "a|b", "*", "{input}" }

case("odd names of C files stay text, and are compiled only when they change", function()
    local game, calls = suite.project({ ["src/value.h"] = "#define VALUE 1" }), {}
    for number, name in ipairs(odd) do
        game:write(("src/%s/%s.c"):format(name, name),
            ('#include "value.h"\nint f%d(void) { return VALUE; }'):format(number))
        calls[number] = ("{ int f%d(void); sum += f%d(); }"):format(number, number)
    end
    game:write("src/main.c", ("int main(void) { int sum = 0; %s return sum; }"):format(table.concat(calls)))
    equal(select(2, game:shell("tecs run")), #odd)
    equal(game:run("tecs build"), "built 0 file(s)\n")
    game:write("src/value.h", "#define VALUE 2")
    equal(select(2, game:shell("tecs run")), 2 * #odd)
    game:write(".check.cmake", [[
        file(READ build/compile_commands.json json)
        string(JSON last LENGTH "${json}")
        math(EXPR last "${last} - 1")
        foreach(index RANGE ${last})
          string(JSON file GET "${json}" ${index} file)
          file(SIZE "${file}" size)
        endforeach()
        message(${last})]])
    equal(game:run("cmake -P .check.cmake; find . -name ran"), #odd .. "\n")
end)

case("and so do those of headers", function()
    local game = suite.project({ ["src/a;b: c's.h"] = "#define VALUE 1",
        ["src/main.c"] = '#include "a;b: c\'s.h"\nint main(void) { return VALUE; }' })
    equal(game:run("tecs build; tecs build"), "built 1 file(s)\nbuilt 0 file(s)\n")
    game:write("src/a;b: c's.h", "#define VALUE 2")
    equal(select(2, game:shell("tecs run")), 2)
end)

case("odd names of assets and of files for a compiler stay text", function()
    local files = { ["tecs.ini"] = "[compilers]\nup = tr a-z A-Z < {input}", ["x\\..\\..\\y"] = "kept" }
    inBothLanguages(files, function(game, isLua)
        for _, name in ipairs(odd) do
            game:write(name .. "/" .. name .. ".txt", name)
            game:write(name .. ".up", "-- a")
        end
        game:run("tecs package")
        for _, name in ipairs(odd) do
            equal(read(game, "build/" .. name .. "/" .. name .. ".txt"), name)
            equal(read(game, "build/" .. name .. (isLua and ".lua" or ".up")), isLua and "-- A" or "-- a")
        end
        equal(read(game, "build/x\\..\\..\\y"), "kept")
        game:run("rm -r c: && tecs package && test ! -e build/c:")
        equal(game:run("find .. -name ran -o -name y"), "")
    end)
end)

case("so do odd names of the project's folder and the engine's", function()
    local name = "-" .. table.concat(odd, " ")
    local place = suite.project({ [".keep"] = "" })
    place:run("cmake --install \"$BUILD\" --prefix engine && mv engine ./" .. driver.quote(name:gsub(":", "") .. ""))
    for _, language in ipairs({ "c", "lua" }) do
        local game = suite.project({ [".keep"] = "" })
        game.tecs, game.folder = place:path(name:gsub(":", "") .. "/bin/tecs"), game.top
        game:run(("tecs new --lang %s -- %s"):format(language, driver.quote(name)))
        game.folder = game.top .. "/" .. name
        game:write("tecs.ini", "[c]\nlibraries = -lm")
        game:dev():expect("dev: started")
        game:edit(language == "c" and "src/main.c" or "game.lua", "= 90", "= 91")
        game:expect("rebuilt 1 file(s)")
        game:expect("[tecs dev] reloaded")
        local said = "packaged dist/" .. name .. (language == "c" and "\n" or ".love\n")
        equal(game:run("tecs package"):sub(1, #said), said)
        equal(game:run("tecs build; find .. -name ran"), "built 0 file(s)\n")
        game:run(language == "c" and "TECS_HEADLESS=1 TECS_FRAMES=1 dist/*/-*" or "true")
    end
    holds(place:fail([[mkdir 'a\b' && tecs build 'a\b']]), [[a game takes \ for /]])
end)

case("the names of all objects may be longer than a command can be", function()
    local game = suite.project({ ["src/main.c"] = "", [".cc"] = 'for last; do :; done; : >"$last"' })
    for number = 1, 60 do
        game:write("src/" .. (("x"):rep(230) .. "/"):rep(10) .. number .. ".c", "")
    end
    equal(game:run("CC='sh .cc' tecs build"), "built 61 file(s)\n")
end)

-- ---- tecs.ini ----

case("tecs.ini is read as people write it", function()
    local game = suite.project({ ["src/main.c"] = '#include <stdio.h>\nint main(void) { printf("%s %d", A, B); }' })
    for _, text in ipairs({
        [=[[c]|flags = -DA='"$x; #é 100%"' -DB=2|libraries = -lm|]=],
        [=[  [c]|    libraries = -lm # maths|    flags = -DA='"$x; #é 100%"' ; text|; between|      -DB=2 # it's two]=],
        "\239\187\191" .. [=[ [build]|command =|[c]|flags=|	-DB=2||flags: -DA=\"\$x\;\ \#é\ 100%\"]=],
    }) do
        for _, ending in ipairs({ "\n", "\r\n", "\r" }) do
            game:write("tecs.ini", (text:gsub("|", ending)))
            equal(game:run("tecs run"), "$x; #é 100% 2")
        end
    end
    game:write("tecs.ini", "\255\254[\0c\0]\0")
    holds(game:fail("tecs build"), "tecs.ini: not text in UTF-8")
    game:write("tecs.ini", "[c]\nflags = " .. ("-g "):rep(30000))
    holds(game:fail("tecs build"), "tecs.ini:2: the line is longer than")
end)

case("a build command may empty build/", function()
    local game = suite.project({ ["main.lua"] = "", ["tecs.ini"] = "[build]\ncommand = rm -rf build" })
    equal(game:run("tecs build && tecs build && ls build"), "built 1 file(s)\nbuilt 1 file(s)\nmain.lua\n")
end)

case("a compiler that is set to nothing runs nothing", function()
    local game = suite.project({ ["main.lua"] = "", ["tecs.ini"] = "[compilers]\ntl =", ["data/a.tl"] = "touch ran" })
    equal(game:run("chmod +x data/a.tl && tecs build && ls build/data && find . -name ran"), "built 2 file(s)\na.tl\n")
end)

suite.finish()
