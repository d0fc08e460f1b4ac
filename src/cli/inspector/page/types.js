// Remembers what the game has said of its types, until its code changes.
import {ask, askOrRefusal} from "./requests.js";
import {build} from "./state.js";

const LIST_AGE = 5000; // milliseconds, after which the types' entities are counted again

const descriptions = new Map();
let listed = new Map(), listedAt = -Infinity;

build.watch(() => {
    descriptions.clear();
    listed.clear();
});

// Call this before sorting these names.
export async function learnTypes(names) {
    if (performance.now() - listedAt > LIST_AGE || names.some((name) => !listed.has(name))) {
        const {types} = await ask("types");
        listed = new Map([...names.map((name) => [name, undefined]), ...types.map((type) => [type.name, type])]);
        listedAt = performance.now();
    }
}

// The game's own types are declared after the engine's.
export const latestFirst = (names) => names.toSorted((a, b) => listed.get(b)?.index - listed.get(a)?.index);

// The rarest component tells most about an entity.
export const rarestFirst = (names) => latestFirst(names).sort((a, b) => listed.get(a)?.entities - listed.get(b)?.entities);

// Gives {name, value, description} for each name. `values` are by type, as `get` and `resources` give them.
export function describeAll(values, names = Object.keys(values)) {
    return Promise.all(names.map(async (name) => {
        const description = descriptions.get(name) ?? await askOrRefusal("describe", {type: name});
        descriptions.set(name, description);
        return {name, value: values[name], description};
    }));
}
