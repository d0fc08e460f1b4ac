-- A save, loaded by another process, whose game may have been updated meanwhile.
local harness = require("harness")
local process = require("process")
local test, equal = harness.test, harness.equal

local SAVE, LOAD = ' world:saveSnapshot({ path = "update.save" }) ', ' world:loadSnapshot({ path = "update.save" }) '

-- Each text is a run of the game. SAVE and LOAD stand for those calls. Gives what the last has printed.
local function play(...)
    local output
    for _, text in ipairs({ ... }) do
        output = process.run((text:gsub("SAVE", SAVE):gsub("LOAD", LOAD)))
    end
    return output
end

local function lines(...) return "tecs: restore: " .. table.concat({ ... }, "\ntecs: restore: ") .. "\n" end

test("a field that was nil stays nil, and a new one has its default", function()
    local output = play(
        [[local Gear = tecs.newComponent({ name = "Gear", fields = { "weapon", "spare" }, defaults = { "sword" } })
        local gear = world:get(world:spawn(Gear(nil, Gear()), Key("hero")), Gear)
        gear.weapon, gear.spare.weapon = nil, nil SAVE]],
        [[local Gear = tecs.newComponent({
            name = "Gear", fields = { "weapon", "spare", "hat" }, defaults = { "axe", nil, "cap" } }) LOAD
        equal(world:get(world:byKey("hero"), Gear), { hat = "cap", spare = { hat = "cap" } })]]
    )
    equal(output, "")
end)

test("assets in tables and in numbers are the same assets, whatever was loaded before", function()
    local TYPES = [[local Item = tecs.newComponent({ name = "Item", fields = { "icons" } })
        local Frames = tecs.newFFIComponent({ name = "Frames", fields = { { "images", "image[2]" } } })
        local Plain = tecs.newScalarComponent({ name = "Plain", kind = "number" }) ]]
    local output = play(
        TYPES .. [[local file = gfx.images.load(ASSETS .. "tiles.png")
        local named = gfx.images.load(ASSETS .. "tiles.png", "mine")
        local made = gfx.images.upload({ name = "dot", width = 2, height = 1, pixels = "rgbargba" })
        local sheet = gfx.sheets.grid({ name = "grid", image = file, frameWidth = 8, frameHeight = 8 })
        local icons = { file, named, made, sheet, gfx.Sprite(named), [made] = "key", count = 1 }
        icons.frames, icons.material = gfx.sheets.length(sheet), gfx.materials.load(ASSETS .. "plain.glsl")
        world:spawn(Key("item"), Item(icons), Frames({ made, file }), gfx.Sprite(file), Plain(named)) SAVE]],
        TYPES .. [[gfx.images.upload({ name = "other", width = 1, height = 1, pixels = "rgba" }) LOAD
        local item = world:byKey("item")
        local icons, frames = world:get(item, Item).icons, world:get(item, Frames)
        equal({ gfx.images.nameOf(icons[2]), gfx.images.sizeOf(icons[3]) }, { "mine", 2, 1 })
        equal({ gfx.images.sizeOf(icons[2]) }, { gfx.images.sizeOf(icons[1]) })
        equal(icons[1], gfx.images.load(ASSETS .. "tiles.png"))
        equal(icons.material, gfx.materials.load(ASSETS .. "plain.glsl"))
        equal({ gfx.sheets.length(icons[4]), icons[5].image }, { icons.frames, icons[2] })
        equal({ icons[icons[3] ], icons.count }, { "key", 1 })
        equal({ world:get(item, gfx.Sprite).image, world:get(item, Plain) }, { icons[1], icons[2] })
        frames.images[1] = icons[2]
        equal({ frames.images[0], frames.images[1] }, { icons[3], icons[2] })]]
    )
    equal(output, "")
end)

test("an image whose file has gone is a line in the report", function()
    local output = play(
        [[os.execute(("cp '%stiles.png' gone.png"):format(ASSETS))
        world:saveSnapshot({ path = "update.save", customData = { gfx.images.load("gone.png") } })
        os.remove("gone.png")]],
        [[equal(gfx.images.nameOf((LOAD)[1]), "gone.png") equal(#world:getRestoreReport(), 1)]]
    )
    assert(output:find('^tecs: restore: the image "gone.png" is missing[^\n]*\n$'), output)
end)

test("types, keys, maps and the world keep their identity in a table", function()
    play(
        [[local data = { tecs.ecs.Paused, tecs.newKey("score"), world, tecs.tiled.load(ASSETS .. "room.tmx") }
        data[tecs.newTagComponent({ name = "Late" })] = tecs.newScalarComponent({ name = "Speed", kind = "number" })(3)
        world:saveSnapshot({ path = "update.save", customData = data })]],
        [[local Speed = tecs.newScalarComponent({ name = "Speed", kind = "number" })
        local data = LOAD
        assert(data[1] == tecs.ecs.Paused and data[2] == tecs.newKey("score") and data[3] == world)
        equal(tecs.tiled.getObject(data[4], "start").name, "start")
        local Late = tecs.newTagComponent({ name = "Late" })
        equal(world:get(world:spawn(data[Late]), Speed), 3)]]
    )
end)

local EARLY = [[local Bag = tecs.newComponent({ name = "Bag", fields = { "items" } }) ]]
local DUNGEON = [[
    local Chest = tecs.newComponent({ name = "Chest", fields = { "gold", "lock" }, defaults = { 1, "iron" } })
    local Trap = tecs.newFFIComponent({ name = "Trap", sparse = true, fields = {
        { "damage", "int16_t[2]" }, { "tint", "color" }, { "word", "string" },
            { "owner", "entity" }, { "art", "image" } } })
    local Dark = tecs.newTagComponent({ name = "Dark" })
    local Depth = tecs.newScalarComponent({ name = "Depth", kind = "number" })
    local Guards = tecs.newRelationship({ name = "Guards", fields = { "zeal" } })
    local Inside = tecs.newRelationship({ name = "Inside", cascadeDelete = true })
    local Brain; Brain = tecs.newComponent({ name = "Brain", fields = { "think" },
        serialize = function(brain) return brain.think() end,
        deserialize = function(_, answer) return Brain(function() return answer end) end })
]]
local FILL = [[
    local hero, room, art = world:spawn(Key("hero")), world:spawn(Key("room")), gfx.images.load(ASSETS .. "tiles.png")
    local chest = world:spawn(Key("chest"), Chest(500), Dark, Depth(3), Brain(function() return 42 end))
    world:get(chest, Chest).lock = nil
    world:set(chest, Trap({ -3, 4 }, { 1, 0.5, 0, 1 }, "boo", hero, art))
    world:set(hero, Bag({ world:get(chest, Chest), Trap({ 7 }), Brain(function() return 6 end) }))
    world:spawn(Key("guard"), Guards(chest, 1), Guards(hero, 2), Guards(room, 3))
    world:spawn(Key("bat"), Inside(room), Chest(2)) SAVE
]]
local CHECK = [[
    local hero, chest, guard = world:byKey("hero"), world:byKey("chest"), world:byKey("guard")
    local trap, items = world:get(chest, Trap), world:get(hero, Bag).items
    equal({ world:get(chest, Chest), world:has(chest, Dark), world:get(chest, Depth) }, { { gold = 500 }, true, 3 })
    equal({ trap.damage[0], trap.damage[1], trap.tint.g, trap.word, trap.owner }, { -3, 4, 0.5, "boo", hero })
    equal(gfx.images.nameOf(trap.art), ASSETS .. "tiles.png")
    equal({ world:get(chest, Brain).think(), items[3].think(), items[2].damage[0] }, { 42, 6, 7 })
    assert(items[1] == world:get(chest, Chest) and getmetatable(items[1]) == getmetatable(Chest()))
    equal({ world:get(guard, Guards(chest)).zeal, world:get(guard, Guards(hero)).zeal }, { 1, 2 })
]]

test("the components of a module that is required later wait for it", function()
    local output = play(EARLY .. DUNGEON .. FILL, EARLY .. "LOAD" .. DUNGEON .. CHECK .. [[
        equal(world:query({ include = { Chest } }):count(), 2)
        equal(world:get(world:byKey("bat"), Inside).target, world:byKey("room"))]])
    assert(output:find("Chest is not declared; its values are kept until it is", 1, true), output)
    play(EARLY .. "world:addPlugin(function() LOAD end) world:addPlugin(function()" .. DUNGEON .. CHECK .. "end)")
    local observe = "world:observe(0, tecs.ecs.OnRestore, function()" .. CHECK .. "print('checked') end)"
    equal(play(EARLY .. "world:addPlugin(function() LOAD" .. DUNGEON .. observe .. "end)"), "checked\n")
end)

test("and outlast any number of saves before that", function()
    local AGAIN = EARLY .. "LOAD world:despawn(world:byKey('room') or 0) world:spawn() SAVE"
    local GONE = [[equal({ world:byKey("bat"), #world:getTargets(guard, Guards) }, { nil, 2 })]]
    equal(play(EARLY .. DUNGEON .. FILL, AGAIN, AGAIN, EARLY .. DUNGEON .. "LOAD" .. CHECK .. GONE), "")
    play(EARLY .. "LOAD" .. DUNGEON .. CHECK .. GONE)
end)

local AS_TABLES = [[
    local Purse = tecs.newComponent({ name = "Purse", fields = { "gold", "owner", "gems", "at" } })
    local Owes = tecs.newRelationship({ name = "Owes", fields = { "sum" } })
    local Level = tecs.newComponent({ name = "Level", fields = { "number" } }) ]]
local AS_STRUCTS = [[
    local Purse = tecs.newFFIComponent({ name = "Purse", defaults = { gold = 9 },
        fields = { { "gold", "int" }, { "owner", "string" }, { "gems", "uint8_t[2]" }, { "at", "vec2" } } })
    local Owes = tecs.newFFIRelationship({ name = "Owes", fields = { { "sum", "double" } } })
    local Level = tecs.newScalarComponent({ name = "Level", kind = "number" }) ]]
local RICH = [[local hero = world:spawn(Key("hero"), Purse(500, "Ann", { 1, 2 }, { x = 3, y = 4 }), Level(7))
    world:spawn(Key("debtor"), Owes(hero, 0.1)) SAVE]]

test("a table component that has become an FFI one keeps its values, which callbacks see", function()
    local output = play(AS_TABLES .. RICH, AS_STRUCTS .. [[local seen
        world:query({ include = { Purse },
            onEntitiesAdded = function(archetype, row) seen = archetype:read(Purse)[row].gold end })
        LOAD
        local hero = world:byKey("hero")
        local purse = world:get(hero, Purse)
        equal({ seen, purse.gold, purse.owner, purse.gems[1], purse.at.y, world:get(hero, Level) },
            { 500, 500, "Ann", 2, 4, 7 })
        equal(world:get(world:byKey("debtor"), Owes(hero)).sum, 0.1)]])
    equal(output, "")
end)

test("and the reverse", function()
    local renamed = AS_TABLES:gsub('"number" }', '%0, formerFields = { number = "value" }')
    local output = play(AS_STRUCTS .. RICH, renamed .. [[LOAD
        local hero = world:byKey("hero")
        equal(world:get(hero, Purse), { gold = 500, owner = "Ann", gems = { 1, 2 }, at = { x = 3, y = 4 } })
        equal(world:get(world:byKey("debtor"), Owes(hero)), { target = hero, sum = 0.1 })
        equal(world:get(hero, Level), { number = 7 })]])
    equal(output, "")
end)

test("what a struct cannot hold is reported, to the game and on standard error", function()
    local EXPECTED = {
        "Purse.extra is no longer declared, and is dropped",
        "Purse.gems has no room for all of the saved items",
        "Purse.gems holds a number that does not fit, and has the nearest that does",
        "Purse.gold cannot hold the saved string, and has its default",
        "the data of the snapshot handler quests is dropped: the game has no such handler",
    }
    local output = play(
        AS_TABLES .. [[world:addSnapshotHandler({ name = "quests", save = function() return 1 end })
        world:get(world:spawn(Key("hero"), Purse("much", "Ann", { 300, 2, 3 })), Purse).extra = true SAVE]],
        AS_STRUCTS .. [[LOAD
        local purse = world:get(world:byKey("hero"), Purse)
        equal({ purse.gold, purse.gems[0] }, { 9, 255 })
        world:loadSnapshot({ path = "update.save" }, { quiet = true })
        print(table.concat(world:getRestoreReport(), "|"))
        world:loadSnapshot(world:saveSnapshot())
        equal(world:getRestoreReport(), {})]]
    )
    equal(output, lines(unpack(EXPECTED)) .. table.concat(EXPECTED, "|") .. "\n")
end)

test("a struct in a table, or of a later module, takes an update as one in a column does", function()
    local NEW = [[local At = tecs.newFFIComponent({
            name = "At", fields = { { "height", "float" } }, formerFields = { height = "y" } })
        local Mine = tecs.newFFIComponent({ name = "Mine",
            fields = { { "at", At }, { "gold", "double" }, { "ore", "int" }, { "lamps", "int[1]" } } }) ]]
    local EXPECT = [[local hero = world:byKey("hero")
        for _, mine in ipairs({ world:get(hero, Mine), world:get(hero, Deed).mine }) do
            equal({ mine.at.height, mine.gold, mine.ore, mine.lamps[0] }, { 2, 7, 8, 9 })
        end ]]
    local DEED = [[local Deed = tecs.newComponent({ name = "Deed", fields = { "mine" } }) ]]
    local OLD = DEED .. [[local At = tecs.newFFIComponent({ name = "At", fields = { { "y", "float" } } })
        local Mine = tecs.newFFIComponent({ name = "Mine",
            fields = { { "at", At }, { "gold", "int64_t" }, { "ore", "uint64_t" }, { "lamps", "int[1]" } } })
        world:spawn(Key("hero"), Mine(At(2), 7, 8, { 9 }), Deed(Mine(At(2), 7, 8, { 9 }))) SAVE]]
    equal(play(OLD, DEED .. NEW .. "LOAD" .. EXPECT), "")
    equal(play(DEED .. "LOAD" .. NEW .. EXPECT), lines("Mine is not declared; its values are kept until it is"))
end)

local OLD_NAMES = [[local Hp = tecs.newFFIComponent({ name = "Hp", fields = { { "n", "int" } } })
    local Sack = tecs.newComponent({ name = "Sack", fields = { "things", "rope" }, defaults = { nil, "long" } })
    local hero = world:spawn(Key("hero"), Hp(7), Sack({ Hp(8) }), tecs.newTagComponent({ name = "Name" }))
    world:get(hero, Sack).rope = nil SAVE]]
local NEW_NAMES = [[
    local Health = tecs.newFFIComponent({
        name = "Health", formerName = "Hp", fields = { { "points", "int" } }, formerFields = { points = "n" } })
    local Bag = tecs.newComponent({ name = "Bag", formerName = "Sack", fields = { "items", "cord" },
        defaults = { nil, "long" }, formerFields = { items = "things", cord = "rope" } })
    local Named = tecs.newTagComponent({ name = "Named", formerName = "Name" }) ]]
local RENAMED = [[local hero = world:byKey("hero")
    local bag = world:get(hero, Bag)
    equal({ world:get(hero, Health).points, bag.items[1].points, world:has(hero, Named) }, { 7, 8, true })
    assert(bag.cord == nil and bag.things == nil)]]

test("former names keep the data, also in a module that is required later", function()
    equal(play(OLD_NAMES, NEW_NAMES .. "LOAD" .. RENAMED), "")
    play("LOAD" .. NEW_NAMES .. RENAMED)
    local output = play([[tecs.newComponent({ name = "Sack", fields = { "items", "rope" } }) LOAD]])
    assert(output:find("Sack.things is no longer declared; its value stays in the table", 1, true), output)
end)

test("a name may change twice, and pass to something new", function()
    local TYPES = [[local Bag = tecs.newComponent({ name = "Bag", formerName = { "Pouch", "Sack" },
            fields = { "items", "things" }, defaults = { nil, "new" },
                formerFields = { items = { "stuff", "things" } } })
        local Sack = tecs.newComponent({ name = "Sack", fields = { "flour" } }) LOAD
        local hero = world:byKey("hero")
        equal({ #world:get(hero, Bag).items, world:get(hero, Bag).things }, { 1, "new" }) ]]
    play(
        OLD_NAMES,
        TYPES .. "assert(not world:has(hero, Sack)) world:set(hero, Sack(Sack(2))) SAVE",
        TYPES .. [[local sack = world:get(hero, Sack)
        assert(sack.flour.flour == 2 and getmetatable(sack) == getmetatable(Sack()))]]
    )
end)

test("persistent resources", function()
    local output = play(
        [[local SCORE, BOSS = tecs.newKey("score", { persistent = true }), tecs.newKey("boss", { persistent = true })
        world.resources[SCORE], world.resources[tecs.newKey("late", { persistent = true })] = { best = 3 }, false
        world.resources[tecs.newKey("cache", { persistent = true })] = 1
        world.resources[tecs.newKey("plain")] = 2 SAVE]],
        [[local POINTS = tecs.newKey("points", { persistent = true, formerName = "score" })
        local BOSS, NEW = tecs.newKey("boss", { persistent = true }), tecs.newKey("new", { persistent = true })
        local CACHE, resources = tecs.newKey("cache"), world.resources
        resources[NEW], resources[CACHE] = { lives = 3 }, "kept"
        world:update(0)
        resources[BOSS], resources[NEW].lives = "beaten", 1 LOAD
        equal({ resources[POINTS], resources[NEW], resources[CACHE] }, { { best = 3 }, { lives = 3 }, "kept" })
        assert(resources[BOSS] == nil and resources[tecs.newKey("plain")] == nil) SAVE]]
    )
    local expected = lines(
        "the resource cache is no longer persistent, and is dropped",
        "the resource late has no key; it is kept until it has one"
    )
    equal(output, expected)
    play([[LOAD equal(world.resources[tecs.newKey("later", { persistent = true, formerName = "late" })], false)]])
end)

test("unnamed systems keep their timers when an update adds their twins, or edits them", function()
    local START = [[local ran = {}
        local function play() for _ = 1, 6 do world:update(0.25) end end
        local intros, gifts = 0, 0 ]]
    local INTRO = "world:addSystem({ phase = tecs.phases.Update, runIf = tecs.runif.after(1), run = %s }) "
    local inline, edited = "function() intros = intros + 1 end", "function() intros, ran[1] = intros + 1, 1 end"
    local gift, ONLY_GIFT = "function() gifts = gifts + 1 end", "LOAD play() equal({ intros, gifts }, { 0, 1 })"
    play(
        START .. INTRO:format(inline) .. "play() SAVE",
        START .. INTRO:format(gift) .. INTRO:format(inline) .. ONLY_GIFT,
        START .. INTRO:format(edited) .. "LOAD play() equal(intros, 0)"
    )
    play(
        START .. "local intro = " .. inline .. " " .. INTRO:format("intro") .. "play() SAVE",
        START .. "local intro = " .. edited .. " " .. INTRO:format(gift) .. INTRO:format("intro") .. ONLY_GIFT
    )
end)

test("the game's constructors and a bundle's factories are called in the same order in every run", function()
    local GAME = [[local types, with = {}, {}
        for index = 1, 9 do
            types[index] = tecs.newComponent({ name = "Part" .. index, init = function() io.write(index) end })
            with[types[index] ] = function() return types[index]() end
        end
        local Front = tecs.newTagComponent({ name = "Front", requires = { unpack(types, 1, 5) } })
        local Rear = tecs.newTagComponent({ name = "Rear", requires = { unpack(types, 6) } })
        world:spawn(Rear, Front) world:batchSpawn(1, { Front, Rear }) world:newBundle("all", { with = with }):spawn()
        print()]]
    equal(play(GAME), ("123456789"):rep(3) .. "\n")
end)

test("the same calls give the same bytes", function()
    local GAME = [[local Bag = tecs.newComponent({ name = "Bag", fields = { "items" } })
        local words, set, friends, list = { [true] = 1, [false] = 2, [-1] = 3, [0.5] = 4 }, {}, {}, {}
        for index = 1, 60 do
            list[index] = {}
            words["word " .. index], words[index * 1000] = { a = index, b = 1, c = 2 }, index
            set[{ id = index }], friends[list[index] ] = true, true
        end
        world:spawn(Bag({ words = words, set = set, friends = friends, deep = { { list } } }))
        world:spawn(Bag(gfx.images.load(ASSETS .. "tiles.png")))
        world:saveSnapshot({ path = "update.save", customData = { x = 1, y = 2, [tecs.ecs.Paused] = 3, [Bag] = 4 } })]]
    play(GAME)
    local first = process.read("update.save")
    for run = 1, 4 do
        local noise = "local noise = {} for i = 1, %d do noise[i] = { 'word ' .. 99 - i } end gfx.images.id('a') "
        play(noise:format(run * 9) .. GAME)
        assert(process.read("update.save") == first)
    end
    play([[tecs.newComponent({ name = "Bag", fields = { "items" } })
        world:saveSnapshot({ path = "update.save", customData = LOAD })]])
    assert(process.read("update.save") == first, "and a restored world is saved as it was")
end)
