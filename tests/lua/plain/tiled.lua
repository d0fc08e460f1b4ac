local harness = require("harness")
local tecs = require("tecs")
local test, equal, raises = harness.test, harness.equal, harness.raises
local tiled, collision, Transform2D = tecs.tiled, tecs.collision, tecs.ecs.Transform2D

local ROOM = os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/room.tmx"

local function count(world, ...) return world:query({ include = { ... } }):count() end

test("a map's data", function()
    local map = tiled.load(ROOM)
    equal({ map.width, map.height, map.tileWidth, map.orientation, #map.layers }, { 6, 4, 8, "orthogonal", 2 })
    equal(
        map.properties,
        { title = "A room", gravity = 9.5, dark = false, sky = { 0, 0.2, 1, 1 }, door = { keys = 2 } }
    )
    local things, index = tiled.getLayer(map, "things")
    equal({ things.kind, index, tiled.getLayer(map, "absent") }, { "objects", 2 })
    local start, coin, path = unpack(things.objects)
    equal({ start.class, start.properties.lives, coin.tile.id, path.shape }, { "Hero", 3, 3, "polyline" })
    equal(
        { path.points[2], tiled.getObject(map, "start").id, tiled.getObject(map, 2).class },
        { { x = 4, y = 2 }, 1, "Coin" }
    )
    equal({ map.tilesets[1].name, map.tilesets[1].tiles[2].animation[2] }, { "blocks", { id = 1, duration = 0.25 } })

    equal(
        tiled.getTile(map, 1, 3, 2),
        { x = 3, y = 2, tileset = 1, id = 1, flipH = true, flipV = false, flipD = false }
    )
    equal({ tiled.getTile(map, 1, 0, 0), tiled.getTile(map, 9, 0, 3), tiled.getTile(map, "ground", -1, 0) }, {})
    equal(tiled.getTileData(map, tiled.getTile(map, "ground", 0, 3)).class, "Stone")
    equal({ { tiled.worldToTile(map, 17, -1) }, { tiled.tileToWorld(map, 2, 1) } }, { { 2, -1 }, { 16, 8 } })
    equal({ { tiled.tileCenter(map, 2, 1) }, { tiled.getBounds(map) } }, { { 20, 12 }, { 0, 0, 48, 32 } })
end)

test("an edit reaches the data, the chunks and the boundaries, in every world that shows the map", function()
    local map, first, second = tiled.load(ROOM), tecs.newWorld(), tecs.newWorld()
    tiled.setTile(map, 1, 0, 0, { tileset = "blocks", id = 0, flipV = true })
    tiled.spawn(first, map, { collision = true })
    second:spawn(tiled.Tilemap({ map = map, collision = true }))
    tiled.setTile(map, "ground", 1, 0, tiled.getTile(map, 1, 0, 0))
    tiled.setTile(map, "ground", 4, 2, nil)
    equal(tiled.getTile(map, 1, 1, 0).flipV, true)
    for _, world in ipairs({ first, second }) do
        world:update(0)
        equal({ collision.overlaps(world, 4, 4, 0, 0), collision.overlaps(world, 12, 4, 0, 0) }, { true, true })
        equal({ count(world, tecs.gfx.TileChunk), count(world, tiled.AnimatedTile) }, { 1, 0 })
    end
    raises("has no layer sky", function() tiled.setTile(map, "sky", 0, 0, nil) end)
    raises("has no tile 9", function() tiled.setTile(map, 1, 0, 0, { tileset = 1, id = 9 }) end)
    raises("tecs.tiled.setTile", function() tiled.setTile(map, 1, 6, 0, nil) end)
    tiled.unload(map)
    equal(count(first, tecs.gfx.TileChunk) + count(second, tecs.gfx.TileChunk), 0)
    raises("has been unloaded", function() tiled.getTile(map, 1, 0, 0) end)
end)

test("an animated tile is a sprite with a TileSource", function()
    local world, map = tecs.newWorld(), tiled.load(ROOM)
    tiled.spawn(world, map)
    equal(count(world, tiled.AnimatedTile), 1)
    for archetype in world:query({ include = { tiled.AnimatedTile } }):iter() do
        local source = archetype:read(tiled.TileSource)[1]
        equal(
            { source.localId, source.tilesetName, source.class, source.properties },
            { 2, "blocks", "Water", { depth = 3 } }
        )
        equal({ source.layer, source.x, source.y, source.map == map }, { 1, 4, 2, true })
    end
end)

test("rays, a body, outlines and a filter", function()
    local world = tecs.newWorld()
    local root = tiled.spawn(world, tiled.load(ROOM), { x = 100, collision = true })
    local hit = collision.raycast(world, 104, 0, 104, 48)
    equal(
        { hit.y, hit.normalY, hit.fraction, hit.entity, collision.raycast(world, 0, 0, 0, 48) },
        { 24, -1, 0.5, root },
        0.01
    )
    local entity = world:spawn(Transform2D(104, 4), collision.Body2D(4, 4))
    local at, body = world:getMut(entity, Transform2D), world:getMut(entity, collision.Body2D)
    equal(
        { collision.moveAndSlide(world, at, body, 10, 1000), at.x, at.y, body.onFloor },
        { true, 114, 22, true },
        0.05
    )
    equal({ #collision.outlines(world).chains, #collision.outlines(world).chains[1].points }, { 2, 4 })
    raises("must be a Body2D", function() collision.moveAndSlide(world, at, at, 0, 0) end)

    world = tecs.newWorld()
    tiled.spawn(world, tiled.load(ROOM), {
        filter = function(data, layer) return layer.name == "ground" and data.class == "Water" end,
    })
    equal({ collision.overlaps(world, 36, 20, 0, 0), collision.overlaps(world, 4, 28, 0, 0) }, { true, false })
end)

test("factories make the objects once; a snapshot keeps them and the edits", function()
    local Hero, made = tecs.newComponent({ name = "Hero", fields = { "lives" } }), {}
    tiled.registerObject("Hero", function(world, object)
        made[#made + 1] = world:spawn(Hero(object.properties.lives))
        return made[#made]
    end)
    tiled.registerObject("Coin", function(world)
        made[#made + 1] = world:spawn()
        tiled.dress(world, made[#made])
        return made[#made]
    end)
    local world, map = tecs.newWorld(), tiled.load(ROOM)
    local root = tiled.spawn(world, map, { x = 100 })
    tiled.setTile(map, 1, 0, 0, { tileset = 1, id = 3 })
    local restored = tecs.newWorld()
    tiled.install(restored)
    restored:loadSnapshot(world:saveSnapshot())
    for _, each in ipairs({ world, restored }) do
        local at = each:get(made[1], Transform2D)
        equal({ #made, at.x, at.y, each:get(made[1], Hero).lives }, { 2, 112, 6, 3 })
        equal({ each:get(made[1], tecs.builtins.ChildOf).target, each:get(made[2], tecs.gfx.Sprite).x }, { root, 24 })
        equal(each:get(made[1], tiled.TiledObject).object.name, "start")
        equal(
            { tiled.getTile(each:get(root, tiled.Tilemap).map, 1, 0, 0).id, count(each, tecs.gfx.TileChunk) },
            { 3, 1 }
        )
    end
end)

test("a chunk of the game's own: sparse cells, required components, and snapshots by the image's name", function()
    local gfx, world = tecs.gfx, tecs.newWorld()
    local image = gfx.images.upload({ name = "atlas", width = 1, height = 1, pixels = "rgba" })
    local entity = world:spawn(gfx.TileChunk({ tileset = image, tiles = { [256] = bit.bor(5, gfx.TILE_FLIP_X) } }))
    for _, Type in ipairs({ Transform2D, gfx.Tint, gfx.Renderable2D, gfx.DirtyTileChunk }) do
        assert(world:has(entity, Type), tostring(Type))
    end
    world:getMut(entity, gfx.TileChunk).tiles[1] = 2
    world:loadSnapshot(world:saveSnapshot())
    local chunk = world:get(entity, gfx.TileChunk)
    equal({ chunk.tiles[1], chunk.tiles[255], chunk.tiles[256], chunk.tileWidth }, { 2, 0, 0x80000005, 32 })
    equal({ gfx.images.nameOf(chunk.tileset), gfx.TILE_CHUNK_SIZE }, { "atlas", 16 })
    assert(require("tecs2d.gfx") == gfx)
end)

test("a map that is despawned and unloaded in one system stops colliding at once", function()
    local world, map = tecs.newWorld(), tiled.load(ROOM)
    local root = tiled.spawn(world, map, { collision = true })
    assert(tecs.collision.raycast(world, 4, 0, 4, 99))
    world:addPlugin(function()
        world:despawn(root)
        tiled.unload(map)
        equal(tecs.collision.raycast(world, 4, 0, 4, 99), nil)
    end)
end)

test("a property that spells out the bits of a NaN stays a number", function()
    local file = assert(io.open("nan.tmx", "w"))
    file:write([[<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <properties><property name="odd" type="float" value="-nan(0x5909090909090)"/></properties></map>]])
    file:close()
    equal(tostring(tiled.load("nan.tmx").properties.odd), "nan")
    os.remove("nan.tmx")
end)
