-- Follows docs/tutorial.md in each language: runs its `sh` blocks, and applies its `diff` blocks under `tecs dev`.
-- The commands for the web are left to tests/platforms/web/tutorial.mjs, which goes on in the finished project. For
-- that, the project is copied to the folder that KEEP names, if any.
local driver = require("driver")
local markdown = require("markdown")
local suite = require("suite")

local page = markdown.read(os.getenv("SOURCE") .. "/docs/tutorial.md")

-- Nobody is there to look or to press Escape.
local UNATTENDED = "TECS_HEADLESS=1 SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null "
local BRIEFLY = 'XDG_DATA_HOME="$PWD/.data" TECS_FRAMES=5 ' .. UNATTENDED

local function runCommands(project, text, foreign)
    if project.pipe then
        driver.signal(project.pid, "TERM")
        project:finish()
    end
    for line in text:gmatch("[^\n]+") do
        if line:find("^cd ") then
            project.folder = project:path(line:sub(4))
        elseif line == "tecs dev" then
            project:dev("", UNATTENDED):expect("dev: started")
        elseif not line:find(foreign.comment) and not line:find("--target web", 1, true) then
            local sanitizers = line:find("^love ") and os.getenv("BEFORE_LOVE") or ""
            local command = ("%s%s %s 2>&1 >/dev/null"):format(BRIEFLY, sanitizers, (line:gsub("#.*", "")))
            local errors, status = project:shell(command)
            suite.equal(errors .. status, "0")
        end
    end
end

-- Gives the paths in the order in which they are named, and the new text of each.
local function applyHunks(project, diff, foreign)
    local paths, texts = {}, {}
    for path, hunk in diff:gsub("@@ ", "\0"):gmatch("%z(%S+)\n(%Z*)") do
        if not path:find(foreign.file) then
            paths[#paths + 1] = not texts[path] and path or nil
            local text = texts[path] or driver.read(project:path(path))
            local function without(mark)
                return (hunk:gsub("(.)(.-\n)", function(sign, line) return sign == mark and "" or line end))
            end
            local first, last = text:find(without("+"), 1, true)
            assert(first and not text:find(without("+"), last, true), path .. " must hold once:\n" .. without("+"))
            texts[path] = text:sub(1, first - 1) .. without("-") .. text:sub(last + 1)
        end
    end
    return paths, texts
end

local function follow(foreign)
    local project = suite.project({ [".keep"] = "" })
    for _, block in ipairs(page.blocks) do
        if block.language == "sh" then
            runCommands(project, block.text, foreign)
        elseif block.language == "diff" then
            local paths, texts = applyHunks(project, block.text, foreign)
            for _, path in ipairs(paths) do
                project:save(path, texts[path])
                -- The settings of TECS_MAIN restart a C game, while a Lua game takes its render settings as it runs.
                project:match(texts[path]:find("ambient_light") and "dev: started" or "%] reloaded ")
            end
        end
    end
    assert(not project.log:find("%.%a+:%d+:"), project.log) -- neither an error nor a warning
    assert(#driver.read(project:path(".runs/end.png")) > 10000, "the replay shows next to nothing")
    if os.getenv("KEEP") then
        suite.equal(project:shell('cp -R . "$KEEP" && rm -r "$KEEP/build"'), "")
    end
end

suite.case("in C", function()
    follow({ comment = "# Lua$", file = "%.lua$" })
end)

suite.case("in Lua", function()
    follow({ comment = "# C$", file = "%.c$" })
end)

suite.finish()
