-- Sprite sheets and animations.
local harness = require("harness")
local tecs = require("tecs")
local gfx, test, equal, raises = tecs.gfx, harness.test, harness.equal, harness.raises

local image = gfx.images.upload({ name = "strip", width = 8, height = 2, pixels = ("rgba"):rep(16) })

local function grid(tags)
    return gfx.sheets.grid({ image = image, frameWidth = 2, frameHeight = 2, frameSeconds = 1, tags = tags })
end

test("a tag plays to its end, and an observer starts the next", function()
    local sheet = grid({ { "back", 1, 3, "reverse" }, { name = "idle", first = 0, count = 1 } })
    local world, shown, ended = tecs.newWorld(), {}, {}
    gfx.newPipeline({ world = world })
    local hero = world:spawn(gfx.Animation({ sheet = sheet, tag = "back", loop = false }))
    world:observe(hero, gfx.AnimationCompleted, function(event)
        ended[#ended + 1] = event.tag
        gfx.play(world, hero, "idle")
    end)
    for frame, dt in ipairs({ 0, 1, 1, 1, 0 }) do
        world:update(dt)
        shown[frame] = world:get(hero, gfx.Sprite).x / 2
    end
    equal({ shown, ended }, { { 3, 2, 1, 1, 0 }, { "back" } })
    raises('strip has no tag "run"', function() gfx.play(world, hero, "run") end)
end)

test("a frame can be had as a sprite", function()
    local sheet = grid()
    local sprite = gfx.sheets.sprite(sheet, 3)
    equal({ gfx.sheets.length(sheet), sprite.image, sprite.x, sprite.width }, { 4, image, 6, 2 })
    raises("the frame", function() gfx.sheets.sprite(sheet, 4) end)
end)

test("a restore brings back a sheet and an image that were unloaded", function()
    local world = tecs.newWorld()
    gfx.newPipeline({ world = world })
    local hero = gfx.images.load(os.getenv("TECS_SOURCE_DIR") .. "/examples/demo/assets/hero.png", "hero")
    local sheet = gfx.sheets.grid({ image = hero, frameWidth = 16, frameHeight = 24, tags = { { "end", 15, 1 } } })
    local walker = world:spawn(gfx.Animation({ sheet = sheet, tag = "end" }))
    local snapshot = world:saveSnapshot()
    gfx.sheets.unload(sheet)
    gfx.images.unload(hero)
    equal(gfx.sheets.length(sheet), 0)
    raises("has no pixels", function() gfx.sheets.grid({ image = hero, frameWidth = 1, frameHeight = 1 }) end)

    world:loadSnapshot(snapshot)
    world:update(0)
    local sprite = world:get(walker, gfx.Sprite)
    equal({ gfx.sheets.length(sheet), gfx.images.nameOf(sprite.image), sprite.x, sprite.y }, { 16, "hero", 48, 72 })
end)

test("an .aseprite file has slices, which a pivot can follow", function()
    local world = tecs.newWorld()
    gfx.newPipeline({ world = world })
    local sheet = gfx.sheets.load(os.getenv("TECS_SOURCE_DIR") .. "/tests/fuzz/aseprite/hero.aseprite")
    local feet = gfx.sheets.slice(sheet, "feet")
    equal(feet.bounds, { x = 2, y = 0, width = 4, height = 4 })
    local panel = world:spawn(feet.sprite, feet.nineSlice, feet.pivot)
    equal({ world:get(panel, gfx.Sprite).image, world:get(panel, gfx.NineSlice).right, feet.framePivot.x },
        { gfx.sheets.sprite(sheet, 0).image, 2, 0.25 })
    equal({ gfx.sheets.slice(sheet, "feet", 2), gfx.sheets.find(sheet, "feet") }, {})

    local hero = world:spawn(gfx.Animation({ sheet = sheet }), gfx.AnimationPivot("feet"))
    world:update(0.1)
    equal(world:get(hero, gfx.Pivot).x, 0.75)
end)

test("mistakes are named", function()
    raises("tag 1: its name", function() grid({ { count = 1 } }) end)
    raises("direction", function() grid({ { "a", 0, 1, "sideways" } }) end)
    raises("frameWith", function() gfx.sheets.grid({ image = image, frameWith = 2 }) end)
    raises("nowhere.json", function() gfx.sheets.load("nowhere.json") end)
end)

test("many images at once", function()
    local tiles = os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/tiles.png"
    equal(gfx.images.loadAll({ tiles, tiles }), { gfx.images.load(tiles), gfx.images.load(tiles) })
    raises("absent.png", function() gfx.images.loadAll({ tiles, "absent.png" }) end)
end)
