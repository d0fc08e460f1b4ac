-- A game that plays itself at random, for plain/continuing.lua. It comes in two versions, which differ in their
-- components and their files.
local tecs = require("tecs")
local ecs, tiled = tecs.ecs, tecs.tiled

local wanderer = { WIDTH = 20, HEIGHT = 18, LEVELS = 3 }

local PLAY = tecs.newKey("play", { persistent = true })
local ICONS = { "red", "green", "blue" }

-- ---- Files ----

-- The tile that a version's file has in a cell: its tileset, column and row. Version 2 patches the top row.
function wanderer.tileInFile(version, level, x, y)
    local choice = (x * 7 + y * 13 + level + (version == 2 and y == 0 and 1 or 0)) % 5
    return choice > 0 and { choice % 2 == 0 and "grass" or "rock", choice % 3, math.floor(choice / 3) } or nil
end

-- Version 2 has the tilesets in the other order, and "grass" has gained a column.
local function tilesetsOf(version)
    local grass, rock = { name = "grass", columns = 2 + version }, { name = "rock", columns = 3 }
    local tilesets = version == 1 and { grass, rock } or { rock, grass }
    tilesets[1].firstGid, tilesets[2].firstGid = 1, 1 + tilesets[1].columns * 2
    tilesets.grass, tilesets.rock = grass, rock
    return tilesets
end

local function write(path, bytes)
    local file = assert(io.open(path, "wb"))
    file:write(bytes)
    file:close()
end

local function writeBitmap(path, width, height)
    local ffi = require("ffi")
    local header = ffi.new("uint32_t[13]", 54 + width * height * 3, 0, 54, 40, width, height, 0x180001)
    write(path, "BM" .. ffi.string(header, 52) .. ("\1\2\3"):rep(width * height))
end

local TILESET = [[<tileset firstgid="%d" name="%s" tilewidth="8" tileheight="8" tilecount="%d" columns="%d">
    <image source="%s.bmp" width="%d" height="16"/>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>]]
local MAP = [[<map version="1.10" orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8">%s
    <layer id="1" name="ground" width="%d" height="%d"><data encoding="csv">%s</data></layer>
    <objectgroup id="2" name="things"><object id="1" type="Coin" x="8" y="8"/><object id="2" type="Coin" x="40" y="8"/>
    </objectgroup></map>]]

function wanderer.writeFiles(version)
    local tilesets, text, width, height = tilesetsOf(version), "", wanderer.WIDTH, wanderer.HEIGHT
    for _, set in ipairs(tilesets) do
        writeBitmap("wanderer/" .. set.name .. ".bmp", set.columns * 8, 16)
        text = text .. TILESET:format(set.firstGid, set.name, set.columns * 2, set.columns, set.name, set.columns * 8)
    end
    for _, icon in ipairs(ICONS) do
        writeBitmap("wanderer/" .. icon .. ".bmp", 4, 4)
    end
    for level = 1, wanderer.LEVELS do
        local gids = {}
        for cell = 0, width * height - 1 do
            local tile = wanderer.tileInFile(version, level, cell % width, math.floor(cell / width))
            local set = tile and tilesets[tile[1]]
            gids[cell + 1] = set and set.firstGid + tile[3] * set.columns + tile[2] or 0
        end
        local map = MAP:format(width, height, text, width, height, table.concat(gids, ","))
        write(("wanderer/%d.tmx"):format(level), map)
    end
end

-- ---- Components ----

local types = {}

local function declareFirst()
    types.Life = tecs.newFFIComponent({ name = "Hp", fields = { { "n", "int16_t" }, { "foe", "entity" } } })
    types.Purse = tecs.newComponent({ name = "Purse", fields = { "gold", "owner" } })
    types.Aim = tecs.newFFIComponent({ name = "Aim", fields = { { "x", "float" }, { "y", "float" } } })
    types.Bag = tecs.newComponent({ name = "Bag", fields = { "items", "tool" }, defaults = { {}, "spade" } })
    types.Likes = tecs.newRelationship({ name = "Likes", fields = { "much" } })
    types.points = "n"
end

local function declareSecond()
    types.Life = tecs.newFFIComponent({
        name = "Life",
        formerName = "Hp",
        fields = { { "armour", "float" }, { "foe", "entity" }, { "points", "double" } },
        formerFields = { points = "n" },
    })
    types.Purse = tecs.newFFIComponent({ name = "Purse", fields = { { "owner", "string" }, { "gold", "int" } } })
    types.Aim = tecs.newComponent({ name = "Aim", fields = { "x", "y" }, sparse = true })
    types.Bag = tecs.newComponent({ name = "Bag", fields = { "tool", "items", "size" }, defaults = { "axe", {}, 9 } })
    types.Likes = tecs.newFFIRelationship({ name = "Likes", fields = { { "much", "int" } } })
    types.points = "points"
end

-- These stand for a module that the game requires when it first needs it.
function wanderer.declareCurses()
    types.Curse = tecs.newComponent({ name = "Curse", fields = { "words" } })
    types.Cold = tecs.newTagComponent({ name = "Cold", sparse = true })
end

-- ---- Playing ----

local world, walkers

local function random(count)
    local play = world.resources[PLAY]
    play.seed = play.seed * 16807 % 2147483647
    return play.seed % count + 1
end

-- By the order of the rows, which a restore has to keep.
local function anyWalker()
    local all = {}
    for _, count, entities in walkers:iter() do
        for row = 1, count do
            all[#all + 1] = entities[row]
        end
    end
    return all[1] and all[random(#all)] or world:spawn(types.Life)
end

local function levelMap(level) return tiled.load(("wanderer/%d.tmx"):format(level)) end

local function enterLevel(play)
    play.level = random(wanderer.LEVELS)
    play.map = levelMap(play.level)
    world:pushState("Level")
    tiled.spawn(world, play.map, { collision = true })
end

local MOVES = {
    function() world:spawn(types.Life(random(99), anyWalker()), types.Purse(random(999), "owner " .. random(9))) end,
    function() world:spawn(types.Life(random(99)), types.Bag, ecs.ChildOf(anyWalker())) end,
    function() world:spawn(types.Life, types.Aim(random(64) / 4, -random(64)), types.Cold) end,
    function() world:despawn(anyWalker()) end,
    function() world:remove(anyWalker(), ({ types.Purse, types.Aim, types.Bag, types.Cold })[random(4)]) end,
    function() world:set(anyWalker(), types.Likes(anyWalker(), random(9))) end,
    function() world:set(anyWalker(), types.Curse({ ["word " .. random(99)] = random(9), toad = true })) end,
    function() world:set(anyWalker(), ecs.Paused) end,
    function(play)
        local icon = tecs.gfx.images.load(("wanderer/%s.bmp"):format(ICONS[random(3)]))
        local bag = types.Bag({ play.stash, ["a" .. random(9)] = icon })
        bag.tool = ({ "rake", false, nil })[random(3)]
        play.stash[#play.stash + 1] = random(9)
        world:set(anyWalker(), bag)
    end,
    function(play)
        local x, y = random(wanderer.WIDTH) - 1, random(wanderer.HEIGHT - 1)
        local tile = random(4) > 1 and { tileset = ({ "grass", "rock" })[random(2)], id = random(6) - 1 } or nil
        tiled.setTile(play.map, "ground", x, y, tile)
    end,
    function() return world:peekState() == "Menu" and (world:popState() or true) or world:pushState("Menu") end,
    function() world:update(random(40) / 100) end,
    function(play)
        if random(4) == 1 then
            while world:peekState() do
                world:popState()
            end
            if random(3) == 1 then
                tiled.unload(play.map)
            end
            enterLevel(play)
        end
    end,
}

function wanderer.start(version)
    (version == 1 and declareFirst or declareSecond)()
    world = tecs.newWorld()
    require("tecs.world.current").game = world -- so that a path always gives the same map, as under tecs2d.run
    walkers = world:query({ include = { types.Life } })
    tiled.install(world)
    tiled.registerObject("Coin", function()
        return world:spawn(types.Life, types.Purse.new({ gold = 5, owner = "" }))
    end)
    world:createState("Level", { onBlur = "pause", onFocus = "resume" })
    world:createState("Menu")
    world:addSystem({
        phase = tecs.phases.FixedUpdate,
        runIf = tecs.runif.every(0.3),
        run = function() world.resources[PLAY].ticks = world.resources[PLAY].ticks + random(9) end,
    })
    return world
end

function wanderer.newGame(seed)
    world.resources[PLAY] = { seed = seed, ticks = 0, stash = {} }
    enterLevel(world.resources[PLAY])
end

function wanderer.play(moves)
    for _ = 1, moves do
        MOVES[random(#MOVES)](world.resources[PLAY])
    end
end

-- ---- What the player would notice, as text that is the same in both versions ----

local function show(value)
    if value == world.resources[PLAY].stash then
        return "the stash"
    elseif type(value) ~= "table" then
        return type(value) == "number" and value > 999 and tecs.gfx.images.nameOf(value) or tostring(value)
    end
    local entries = {}
    for key, item in pairs(value) do
        entries[#entries + 1] = key .. "=" .. show(item)
    end
    table.sort(entries)
    return "{" .. table.concat(entries, " ") .. "}"
end

local function describeWalker(entity)
    local life, purse, aim = world:get(entity, types.Life), world:get(entity, types.Purse), world:get(entity, types.Aim)
    local bag, parent, likes = world:get(entity, types.Bag), world:get(entity, ecs.ChildOf), {}
    for _, target in ipairs(world:getTargets(entity, types.Likes)) do
        likes[#likes + 1] = target .. ":" .. world:get(entity, types.Likes(target)).much
    end
    return ("%.0f %s %s"):format(entity, life.foe, table.concat(likes, ",")) .. show({
        points = life[types.points],
        purse = purse and { purse.gold, purse.owner },
        aim = aim and { aim.x, aim.y },
        bag = bag and { bag.items, bag.tool },
        parent = parent and tostring(parent.target),
        curse = world:get(entity, types.Curse),
        tags = { world:has(entity, types.Cold), world:has(entity, ecs.Paused) },
    })
end

-- Lists the cells that differ from the version's file.
local function describeLevel(version, level)
    local map, cells = levelMap(level), {}
    for cell = 0, wanderer.WIDTH * wanderer.HEIGHT - 1 do
        local x, y = cell % wanderer.WIDTH, math.floor(cell / wanderer.WIDTH)
        local tile = tiled.getTile(map, "ground", x, y)
        local set = tile and map.tilesets[tile.tileset]
        local now = show(tile and { set.name, tile.id % set.columns, math.floor(tile.id / set.columns) })
        cells[#cells + 1] = now ~= show(wanderer.tileInFile(version, level, x, y)) and cell .. now or nil
    end
    return "level " .. level .. " " .. table.concat(cells, " ")
end

function wanderer.describe(version)
    local play, lines = world.resources[PLAY], {}
    for _, count, entities in walkers:iter() do
        for row = 1, count do
            lines[#lines + 1] = describeWalker(entities[row])
        end
    end
    for level = 1, wanderer.LEVELS do
        lines[#lines + 1] = describeLevel(version, level)
    end
    table.sort(lines)
    assert(play.map == levelMap(play.level))
    local summary = { world:peekState(), play.level, play.seed, play.ticks, table.concat(play.stash) }
    return table.concat(lines, "\n") .. "\n" .. table.concat(summary, " ") .. "\n"
end

return wanderer
