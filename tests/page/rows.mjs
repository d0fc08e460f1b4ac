// The numbering of the tree's rows, against a made-up world that answers in place of a game.
import assert from "node:assert/strict";
import {test} from "node:test";
import {Branch} from "../../src/cli/inspector/page/branch.js";

let seed = 1;
const below = (limit) => (seed = seed * 48271 % 2147483647) % limit;

// Each entity's parent, or null, in the order in which `query` lists them.
const world = new Map();

const childrenOf = (parent) => [...world.keys()].filter((id) => world.get(id) === parent);
const placeOf = (id) => ({id, index: childrenOf(world.get(id)).indexOf(id)});
const ancestorsOf = (id) => world.get(id) ? [...ancestorsOf(world.get(id)), placeOf(world.get(id))] : [];

const answers = {
    query({parent = null, offset, limit}) {
        const all = childrenOf(parent);
        return {total: all.length, entities: all.slice(offset, offset + limit).map((id) => ({id, children: childrenOf(id).length}))};
    },
    get: ({entity}) => world.has(entity) ? {...placeOf(entity), parent: world.get(entity), ancestors: ancestorsOf(entity)} : {error: "gone"},
};

globalThis.fetch = async (url, {body}) => Response.json(answers[JSON.parse(body).request](JSON.parse(body)));

function populate() {
    world.clear();
    for (let id = 1; id <= 150; id++)
        world.set(String(id), id > 20 && below(3) ? String(1 + below(Math.min(id - 1, 40))) : null);
}

function despawn(id) {
    childrenOf(id).forEach(despawn);
    world.delete(id);
}

const anyEntity = () => [...world.keys()][below(world.size)];

// The ids of all rows, worked out the plain way.
function listAll(branch, parent = null) {
    return childrenOf(parent).flatMap((id) => [id, ...branch.unfolded.has(id) ? listAll(branch.unfolded.get(id), id) : []]);
}

const idsIn = async (roots, from, to) => (await roots.read(from, to)).map((row) => row.entity.id);

// A refresh corrects the counts of one more level, as a page's next refreshes do.
async function settle(roots) {
    for (let level = 0; level < 8; level++)
        await roots.read(0, 999);
}

async function checkWindows(roots) {
    const all = listAll(roots);
    assert.equal(roots.rowCount, all.length);
    for (let from = 0; from <= all.length; from += 1 + below(4))
        assert.deepEqual(await idsIn(roots, from, from + 7), all.slice(from, from + 7), `from row ${from}`);
}

test("any window has the rows of the whole list, as entities are revealed and despawned", async () => {
    for (let round = 0; round < 5; round++) {
        populate();
        const roots = new Branch({roots: true});
        for (let i = 0; i < 8; i++) {
            const entity = anyEntity(), row = roots.unfoldTo(answers.get({entity}));
            assert.deepEqual(await idsIn(roots, row, row + 1), [entity]);
            await settle(roots);
        }
        await checkWindows(roots);
        for (let i = 0; i < 6; i++)
            despawn(anyEntity());
        await settle(roots);
        await checkWindows(roots);
    }
});

test("an unfolded entity that leaves its window is looked up, and one that is gone is forgotten", async () => {
    world.clear();
    for (let id = 1; id <= 50; id++)
        world.set(String(id), id === 50 ? "30" : null);
    const roots = new Branch({roots: true});
    assert.equal(roots.unfoldTo(answers.get({entity: "50"})), 30);
    for (let id = 1; id <= 20; id++)
        despawn(String(id));
    await roots.read(25, 32);
    assert.deepEqual(await idsIn(roots, 10, 12), ["50", "31"]);

    despawn("30");
    await roots.read(5, 15);
    assert.equal(roots.rowCount, 28);
});
