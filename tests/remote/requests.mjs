// The inspector's requests, asked of real games under `tecs dev`. tests/devtools/requests.c has the details of each.
import assert from "node:assert/strict";
import {test} from "node:test";
import {Project, until} from "./project.mjs";

const conf = "function love.conf(t) t.window.width, t.window.height, t.modules.audio = 160, 120, false end";

// Both games have a hero that `walk` moves, and an observer that faults when a Bomb is despawned.
const games = {
    C: {
        main: "src/main.c",
        text: `
            #include <stdio.h>
            #include <tecs/native.h>
            #include <tecs/tecs.h>

            TECS_COMPONENT(Bag, (int, gold, 5));
            TECS_TAG(Bomb);

            static void walk(tecs_world *world, float dt)
            {
                tecs_get_mut(world, tecs_by_key(world, "hero"), Transform2D)->z += 1;
            }

            static void listen(tecs_world *world, float dt)
            {
                if (tecs_key_pressed(world, "space"))
                    printf("jumps %d high\\n", 1);
            }

            static void explode(tecs_rows *rows)
            {
                *(volatile int *)0 = 0;
            }

            static void game(tecs_world *world)
            {
                tecs_spawn(world, TECS(Key, .value = "hero"), TECS(Bag), TECS(Rectangle, .width = 20, .height = 20));
                tecs_add_system(world, .name = "walk", .phase = TECS_UPDATE, .run = walk);
                tecs_add_system(world, .phase = TECS_UPDATE, .run = listen);
                tecs_query_create(world, .include = TECS_TYPES(Bomb), .left = explode);
            }

            int main(int argc, char **argv)
            {
                return tecs_main(&(tecs_config){.game = game, .window = {.width = 160, .height = 120}}, argc, argv);
            }`,
    },
    Lua: {
        main: "game.lua",
        others: {"conf.lua": conf, "main.lua": "love.run = require('tecs2d').run({ game = require('game') })"},
        text: `
            local tecs, tecs2d = require("tecs"), require("tecs2d")
            local Bag = tecs.newComponent({ name = "Bag", fields = { "gold" }, defaults = { 5 } })
            local Bomb = tecs.newTagComponent({ name = "Bomb" })

            return function(world)
                world:spawn(tecs.builtins.Key("hero"), Bag(), tecs.gfx.Rectangle(20, 20))
                world:addSystem({ name = "walk", phase = tecs.phases.Update, run = function()
                    local at = world:getMut(world:requireKey("hero"), tecs.builtins.Transform2D)
                    at.z = at.z + 1
                end })
                world:addSystem({ phase = tecs.phases.Update, run = function()
                    if tecs2d.input.isKeyPressed("space") then
                        print(("jumps %d high"):format(1))
                    end
                end })
                world:observe(0, tecs.builtins.OnDespawn, function(event)
                    assert(not world:has(event.entity, Bomb), "explode")
                end)
            end`,
    },
};

// `ask` gives any answer, and `ok` one that must be no error.
async function play(context, files) {
    const project = new Project(context, files), dev = await project.dev({isReal: true});
    const ask = (request, parameters) => dev.ask({request, ...parameters});
    async function ok(request, parameters) {
        const answer = await ask(request, parameters);
        assert.notEqual(Object.keys(answer)[0], "error", `${answer.error}\n${dev.stdout}${dev.stderr}`);
        return answer;
    }
    return {project, dev, ask, ok};
}

for (const [language, {main, text, others}] of Object.entries(games))
    test(`a ${language} game answers while it runs, after a reload, and after a fault`, async (context) => {
        const {project, ask, ok} = await play(context, {[main]: text, ...others});
        const [{id}] = (await ok("query", {search: "hero"})).entities;
        const hero = async () => (await ok("get", {entity: id})).components;
        const hasPrinted = async (line) => (await ok("log")).lines.some((each) => each.text === line);

        const {full_width, png} = await ok("screenshot");
        assert.deepEqual([full_width, Buffer.from(png, "base64").readUInt32BE(16)], [160, 160]);
        assert.deepEqual((await ok("pick", {x: 80, y: 60})).entities,
                         [{id, name: "hero", bounds: {left: 70, top: 50, right: 90, bottom: 70}}]);
        await ok("input", {key: "space"});
        await until(() => hasPrinted("jumps 1 high"));

        await ok("set", {entity: id, components: {Bag: {gold: 7}}});
        await ok("switch", {system: "walk", enabled: false});
        const stopped = await hero();
        project.save(main, text + "\n) oops");
        await until(async () => (await ask("errors")).build?.includes(main));
        project.save(main, text.replace("jumps", "leaps"));
        await until(async () => !(await ask("errors")).latest && (await ok("stats")).reloads > 0);
        await ok("input", {key: "space"});
        await until(() => hasPrinted("leaps 1 high"));
        assert.deepEqual(await hero(), stopped);
        assert.equal(stopped.Bag.gold, 7);

        const bomb = await ok("spawn", {components: {Bomb: {}}});
        assert.match((await ask("despawn", {entity: bomb.id})).error, /the game has faulted in its own code/);
        assert.equal((await ok("stats")).faulted, true);
        assert.match((await ok("errors")).fault, /explode/);
        await ok("set", {entity: id, components: {Bag: {gold: 8}}});
        assert.equal((await hero()).Bag.gold, 8);
        assert.equal((await ok("screenshot", {width: 80})).width, 80);
    });

test("Lua's tables are read and edited", async (context) => {
    const {ask, ok} = await play(context, {"conf.lua": conf, "main.lua": `
        local tecs, tecs2d = require("tecs"), require("tecs2d")
        local Bag = tecs.newComponent({ name = "Bag", fields = { "items", "gold", "note" }, defaults = { { "map" }, 5 } })
        local Likes = tecs.newRelationship({ name = "Likes", fields = { "why" } })
        local Speed = tecs.newFFIComponent({ name = "Speed", fields = { { "v", "float[2]" } }, requires = { Bag({}, 9) } })
        love.run = tecs2d.run({ game = function(world)
            local state = { call = print, text = "\\255\\0", nan = 0 / 0, speed = Speed(), [10] = true, wide = {} }
            state.loop, state.world = state, world
            state.guarded = setmetatable({ n = 1 }, { __index = error, __newindex = error, __tostring = error })
            for index = 1, 3000 do state.wide[index] = index end
            world.resources.state, world.resources[tecs.newKey("Münzen")] = state, 3
            world:spawn(Bag())
        end })`});
    const components = async (entity) => (await ok("get", {entity})).components;
    const resources = async () => (await ok("resources", {types: ["state", "Münzen"]})).resources;

    assert.deepEqual((await ok("describe", {type: "Bag"})).defaults, {items: ["map"], gold: 5, note: null});
    assert.deepEqual((await ok("types", {search: "nzen"})).types, [{name: "Münzen", kind: "table", entities: 0, resource: true}]);
    const before = await resources();
    assert.deepEqual(before, {Münzen: {value: 3}, state: {
        10: true, call: "<function>", guarded: {n: 1}, loop: "<table>", nan: "NaN", speed: {v: [0, 0]},
        text: "\ufffd\0", wide: "<a table of more than 2000 items>", world: "<table>",
    }});

    for (const [wrong, complaint] of [
        [{components: {Bag: {gold: "much"}}}, /Bag.gold: must be a number/],
        [{components: {Bag: {gold: 1, glod: 1}}}, /Bag has no field `glod`/],
        [{components: {Bag: {items: {1: "x"}}}}, /Bag.items has no element `1`/],
        [{components: {Bag: {gold: 1}, Transform2D: {x: "far"}}}, /Transform2D.x: must be a number/],
        [{components: {Bag: {gold: 1}, Transform2D: {}}, resources: {state: {call: 1}}}, /state.call: cannot be set/],
        [{components: {Bag: {gold: 1}}, resources: {state: {nan: 1, speed: {v: [1]}}}}, /a list of 2 elements/],
        [{components: {Bag: {gold: 1}}, resources: {Münzen: {value: 4}, absent: {}}}, /no resource called absent/],
    ])
        assert.match((await ask("set", {entity: 1, ...wrong})).error, complaint);
    assert.deepEqual(await components(1), {Bag: {items: ["map"], gold: 5, note: null}});
    assert.deepEqual(await resources(), before);

    await ok("set", {entity: 1, components: {Bag: {items: ["rope", "key"], note: {by: "Ann"}}}, resources: {
        Münzen: {value: 4}, state: {10: false, call: "<function>", wide: before.state.wide, guarded: {m: 2}, nan: "Infinity", speed: {v: {1: 2}}},
    }});
    await ok("set", {entity: 1, components: {Bag: {items: {0: "lamp"}}}});
    assert.deepEqual(await components(1), {Bag: {items: ["lamp", "key"], gold: 5, note: {by: "Ann"}}});
    assert.deepEqual(await resources(), {
        Münzen: {value: 4}, state: {...before.state, 10: false, guarded: {m: 2, n: 1}, nan: "Infinity", speed: {v: [0, 2]}},
    });

    const {id} = await ok("spawn", {components: {Speed: {}, Likes: {target: 1, why: "gold"}}});
    await ok("set", {entity: id, components: {Likes: {0: {target: id}}}});
    assert.deepEqual(await components(id),
                     {Bag: {items: {}, gold: 9, note: null}, Speed: {v: [0, 0]}, Likes: [{target: id, why: "gold"}]});
});

test("a LÖVE game without the engine has only a log and errors", async (context) => {
    const {ask, ok} = await play(context, {"conf.lua": conf, "main.lua": `
        print("hello")
        function love.update() error("no ground") end`});
    assert.match((await ask("query")).error, /has no world to inspect/);
    await until(async () => (await ok("errors")).fault?.includes("no ground"));
    assert.deepEqual((await ok("log")).lines[0], {number: 0, stream: "out", text: "hello"});
});

test("an error screen counts as a fault", async (context) => {
    const {ok} = await play(context, {"conf.lua": conf, "main.lua": `
        love.run = require("tecs2d").run({ game = function() error("no start") end })`});
    await until(async () => (await ok("stats")).faulted);
    assert.match((await ok("errors")).fault, /main.lua:2: no start/);
});
