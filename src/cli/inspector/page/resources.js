// The world's resources.
import {change} from "./actions.js";
import {showCards} from "./cards.js";
import {byId} from "./dom.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {edits} from "./state.js";
import {describeAll} from "./types.js";

async function refresh() {
    const editsBefore = edits.value, resources = await describeAll((await ask("resources")).resources);
    if (edits.value !== editsBefore) // another refresh follows, and old values would flicker
        return;
    showCards(byId("resources-list"), resources, {set: (type, patch) => change("set", {resources: {[type]: patch}})});
    byId("resources-note").hidden = resources.length > 0;
}

new Poll({refresh, period: 250, shownIn: byId("resources")});
