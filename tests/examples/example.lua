-- Plays a copy of an example, so that nothing is built among the sources.
local driver = require("driver")
local suite = require("suite")

local example = {}

function example.copy(folder)
    local project = suite.project({ [".keep"] = "" })
    suite.equal(project:shell(('(cd "$SOURCE/examples/%s" && tar -ch --exclude build .) | tar -x'):format(folder)), "")
    return project
end

-- Gives what the game printed, and its last frame as a PNG.
function example.replay(project, recording)
    project:write(".rec", recording)
    local output, status = project:shell("XDG_DATA_HOME=$PWD/.data tecs run --fast --replay .rec --screenshot .png")
    assert(status == 0, output)
    return output, driver.read(project:path(".png"))
end

-- Holds the last frame against pictures/NAME.png. With $NEW_PICTURES set, it replaces that file instead.
function example.checkPicture(project, name)
    local command = os.getenv("NEW_PICTURES") and "cp" or '"$SAME_PICTURE"'
    local output, status = project:shell(('%s .png "$SOURCE/tests/examples/pictures/%s.png"'):format(command, name))
    assert(status == 0, output)
end

-- A replay saves into a copy of the save folder. This makes that copy the player's own.
function example.keepSaves(project)
    project:shell([[cd .data; cp -r tecs-replays/* .; for d in love/*-replay; do cp -rT "$d" "${d%-replay}"; done]])
end

return example
