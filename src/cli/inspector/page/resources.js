// The world's resources.
import {change} from "./actions.js";
import {showCards} from "./cards.js";
import {byId} from "./dom.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {describeAll} from "./types.js";

async function refresh() {
    const resources = await describeAll((await ask("resources")).resources);
    showCards(byId("resources-list"), resources, {set: (type, patch) => change("set", {resources: {[type]: patch}})});
    byId("resources-note").hidden = resources.length > 0;
}

new Poll({refresh, period: 250, shownIn: byId("resources")});
