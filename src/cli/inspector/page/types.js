// Remembers what the game has said of its types, until its code changes.
import {ask, askOrRefusal} from "./requests.js";
import {build} from "./state.js";

const descriptions = new Map(), standings = new Map();
build.watch(() => [descriptions, standings].forEach((known) => known.clear()));

// Call this before `byInterest`. A type keeps the standing that it had when it was first seen, so that lists hold still.
export async function learnTypes(names) {
    if (names.every((name) => standings.has(name)))
        return;
    const listed = new Map((await ask("types")).types.map((type) => [type.name, type]));
    for (const name of names.filter((name) => !standings.has(name)))
        standings.set(name, listed.get(name));
}

// Sorts the names of types by how much they tell of an entity: the rarer first, and then those that were declared
// later, as the game's own are.
export function byInterest(names) {
    const standingOf = (name) => standings.get(name) ?? {entities: 0, index: 0};
    return names.toSorted((a, b) => standingOf(a).entities - standingOf(b).entities || standingOf(b).index - standingOf(a).index);
}

// Gives {name, value, description} for each name. `values` are by type, as `get` and `resources` give them.
export function describeAll(values, names = Object.keys(values)) {
    return Promise.all(names.map(async (name) => {
        const description = descriptions.get(name) ?? await askOrRefusal("describe", {type: name});
        descriptions.set(name, description);
        return {name, value: values[name], description};
    }));
}
