// Remembers the descriptions of types until the game's code changes.
import {askOrRefusal} from "./requests.js";
import {build} from "./state.js";

const descriptions = new Map();
build.watch(() => descriptions.clear());

// Takes values by type, as `get` and `resources` give them. Gives a list of {name, value, description}.
export function describeAll(values) {
    return Promise.all(Object.entries(values).map(async ([name, value]) => {
        const description = descriptions.get(name) ?? await askOrRefusal("describe", {type: name});
        descriptions.set(name, description);
        return {name, value, description};
    }));
}
