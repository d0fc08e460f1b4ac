-- As much of Markdown as the manual's tests need.
local driver = require("driver")

local markdown = {}

-- GitHub's name for the place of a heading.
local function anchorOf(heading)
    return (heading:lower():gsub("Ö", "ö"):gsub("[^%w\128-\255 _-]", ""):gsub(" ", "-"))
end

-- Gives a page's fenced `blocks` and its `links`, each with its line, and the set of its `anchors`.
function markdown.read(path)
    local page, block, number = { blocks = {}, links = {}, anchors = {} }, nil, 0
    for line in assert(driver.read(path), path .. " cannot be read"):gmatch("(.-)\n") do
        number = number + 1
        local language = line:match("^%s*```(%w*)")
        if language and block then
            table.insert(page.blocks, block)
            block = nil
        elseif language then
            block = { language = language, line = number, text = "" }
        elseif block then
            block.text = block.text .. line .. "\n"
        elseif line:find("^#+ ") then
            page.anchors[anchorOf(line:match(" (.*)"))] = true
        else
            for target in line:gsub("`.-`", ""):gmatch("%]%((.-)%)") do
                table.insert(page.links, { target = target, line = number })
            end
        end
    end
    assert(not block, path .. " ends inside a block")
    return page
end

return markdown
