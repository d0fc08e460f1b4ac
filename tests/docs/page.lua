-- Runs each C and Lua block of a page as a whole program, and follows the page's links.
-- Environment: PAGE, from the top of the sources; SOURCE, that top; LUAJIT, a command that can load the engine.
local driver = require("driver")
local markdown = require("markdown")
local suite = require("suite")

local name, source, luajit = os.getenv("PAGE"), os.getenv("SOURCE"), os.getenv("LUAJIT")
local folder = (source .. "/" .. name):match("^(.*/)")
local page = markdown.read(source .. "/" .. name)

-- The engine reports a misuse or a missing file and goes on, so whatever reaches standard error is a failure.
local function runCleanly(file, text, command)
    local project = suite.project({ [file] = text })
    suite.equal(project:shell("ln -s " .. driver.quote(source .. "/examples/demo/assets")), "")
    local errors, status = project:shell("XDG_DATA_HOME=$PWD/.data " .. command .. " 2>&1 >/dev/null")
    suite.equal(errors, "")
    suite.equal(status, 0)
end

for _, block in ipairs(page.blocks) do
    local file = ({ c = "src/main.c", lua = "main.lua" })[block.language]
    local isGame = block.language == "c" or block.text:find("love.run", 1, true)
    if file then
        suite.case(("%s:%d"):format(name, block.line), function()
            runCleanly(file, block.text, isGame and "tecs run --headless --frames 3" or luajit .. " main.lua")
        end)
    end
end

local function leadsSomewhere(target)
    local path, anchor = target:match("^([^#]*)#?(.*)$")
    if path:find("^%a+:") then
        return true -- another site's
    elseif path ~= "" and driver.shell("ls -d " .. driver.quote(folder .. path) .. " >/dev/null") ~= "" then
        return false
    end
    return anchor == "" or (path == "" and page or markdown.read(folder .. path)).anchors[anchor]
end

suite.case(name .. ": links", function()
    local broken = {}
    for _, link in ipairs(page.links) do
        if not leadsSomewhere(link.target) then
            table.insert(broken, ("%s:%d: %s leads nowhere"):format(name, link.line, link.target))
        end
    end
    assert(#broken == 0, table.concat(broken, "\n"))
end)

suite.finish()
