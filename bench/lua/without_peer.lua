-- The cases that have no peer, as a game would write them. Each gives the case, and perhaps a limit and its name.
local game = require("game")
local tecs = require("tecs")
local collision, ecs, gfx, tiled = tecs.collision, tecs.ecs, tecs.gfx, tecs.tiled
local Transform2D = ecs.Transform2D

local cases = {}

local world, inSystems, ids, total = game.world, game.inSystems, {}, 0

local function sum()
    local result = total
    total = 0
    return result
end

local function countAndClear()
    total = total + world:getStats().entities
    world:clearEntities()
    return sum()
end

function cases.spawn_named()
    local function named(count)
        for index = 1, count do
            world:spawn(Transform2D({ x = index, y = 2 }), gfx.Sprite({ width = 16, height = 24 }))
        end
    end
    local function inOrder(count)
        for index = 1, count do
            world:spawn(Transform2D(index, 2), gfx.Sprite(0, 0, 0, 16, 24))
        end
    end
    local limit = { run = inSystems(inOrder), after = countAndClear }
    return { run = inSystems(named), after = countAndClear }, limit, "in_order"
end

function cases.emit()
    local Hit = tecs.newFFIEvent({}, { { "damage", "float" } })
    world:observe(0, Hit, function(hit)
        total = total + hit.damage
    end)
    local function run(count)
        for index = 1, count do
            world:emit(0, Hit, index)
        end
    end
    return { run = inSystems(run), after = sum }
end

function cases.observe()
    local function onDespawn(event)
        total = total + math.min(event.entity, 1)
    end
    local function spawn(count)
        for index = 1, count do
            ids[index] = world:spawn(Transform2D)
            world:observe(ids[index], ecs.OnDespawn, onDespawn)
        end
    end
    local function despawn(count)
        for index = 1, count do
            world:despawn(ids[index])
        end
    end
    return { run = inSystems(spawn, despawn), after = countAndClear }
end

function cases.hierarchy()
    local root, last
    local build = inSystems(function(count)
        root = world:spawn(Transform2D)
        last = root
        for _ = 2, count do
            last = world:spawn(ecs.ChildOf(last), ecs.RelativeTransform(1, 0))
        end
    end)
    local walkAndDespawn = inSystems(function(count)
        assert(world:get(last, Transform2D).x == count - 1)
        for depth in world:traverse(root, ecs.ChildOf) do
            total = total + depth
        end
        world:walkUp(last, ecs.ChildOf, function() total = total + 1 end, nil, count)
        world:despawn(root)
    end)
    local function run(count)
        build(count)
        world:runPhase(tecs.phases.PostUpdate)
        walkAndDespawn(count)
    end
    return { run = run, after = countAndClear }
end

function cases.relationships()
    local Likes = tecs.newFFIRelationship({ name = "Likes", fields = { { "much", "float" } } })
    local function before(count)
        for index = 1, count do
            ids[index] = world:spawn(Transform2D)
        end
    end
    local function run(count)
        for index = 1, count do
            world:set(ids[index], Likes(ids[index * 7 % count + 1], 2))
        end
        for index = 1, count do
            local link = world:get(ids[index], Likes(ids[index * 7 % count + 1]))
            total = total + link.much + #world:getSources(ids[index], Likes)
        end
        for index = 1, count do
            world:remove(ids[index], Likes)
        end
    end
    return { before = before, run = inSystems(run), after = countAndClear }
end

-- ---- Snapshots of Lua tables, against LuaJIT's own serialiser, which knows nothing of entities or shared tables ----

local Bag = tecs.newComponent({ name = "Bag", fields = { "owner", "gold", "items" } })
local bags, saved, encoded = {}, nil, nil

local function fillBags(count)
    for index = 1, bags[count] and 0 or count do
        bags[index] = Bag("owner " .. index, index / 3, { "rope", "lamp", index })
        world:spawn(bags[index])
    end
    saved, encoded = saved or world:saveSnapshot(), encoded or require("string.buffer").encode(bags)
end

function cases.save_tables()
    local function save() world:saveSnapshot() end
    local function encode() require("string.buffer").encode(bags) end
    return { before = fillBags, run = save, after = sum }, { run = encode, after = sum }, "string.buffer"
end

function cases.restore_tables()
    local function restore() world:loadSnapshot(saved) end
    local function decode() require("string.buffer").decode(encoded) end
    return { before = fillBags, run = restore, after = sum }, { run = decode, after = sum }, "string.buffer"
end

-- ---- What is drawn, by id in a system. The renderer's own share is in bench/draw. ----

local function eachFrame(make, change)
    local size, frame = 0, 0
    local function run(count)
        frame = frame + 1
        change(count, frame)
    end
    local function before(count)
        for index = size + 1, count do
            ids[index] = world:spawn(Transform2D(10000, 10000), make())
        end
        size = count
        game.frame()
    end
    return { before = before, run = inSystems(run), after = sum }
end

function cases.move_sprites()
    return eachFrame(gfx.Sprite, function(count)
        for index = 1, count do
            local at = world:getMut(ids[index], Transform2D)
            at.x, at.y = at.x + 1, at.y - 1
        end
    end)
end

function cases.change_text()
    local texts = {}
    for index = 1, 1000 do
        texts[index] = "Score " .. index
    end
    return eachFrame(gfx.Text, function(count, frame)
        for index = 1, count do
            world:getMut(ids[index], gfx.Text).text = texts[(index + frame) % 1000 + 1]
        end
    end)
end

-- ---- In the demo's town ----

local function inTown(run)
    local map = tiled.load(love.filesystem.getSource() .. "/../../examples/demo/assets/town.tmx")
    tiled.spawn(world, map, { collision = true })
    local width, height = map.width, map.height
    return { run = inSystems(function(count) run(count, map, width, height) end), after = sum }
end

function cases.set_tile()
    return inTown(function(count, map, width, height)
        for index = 1, count do
            tiled.setTile(map, "ground", index * 7 % width, index * 13 % height, { tileset = 1, id = index % 5 })
        end
    end)
end

function cases.get_tile()
    return inTown(function(count, map, width, height)
        for index = 1, count do
            total = total + tiled.getTile(map, "ground", index * 7 % width, index * 13 % height).id
        end
    end)
end

function cases.raycast()
    return inTown(function(count)
        for index = 1, count do
            local x, y = index * 37 % 900, index * 53 % 600
            local hit = collision.raycast(world, x, y, x + 40, y + 30)
            total = total + (hit and hit.fraction or 0)
        end
    end)
end

function cases.move_and_slide()
    local at, body = Transform2D(), collision.Body2D(8, 8)
    return inTown(function(count)
        for index = 1, count do
            at.x, at.y = index * 37 % 900, index * 53 % 600
            collision.moveAndSlide(world, at, body, 2, 1)
            total = total + at.x
        end
    end)
end

return cases
