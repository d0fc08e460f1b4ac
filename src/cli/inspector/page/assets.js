// The loaded assets, and their memory.
import {byId, element, setText, showItems} from "./dom.js";
import {formatBytes, plural} from "./format.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {filterText} from "./tabs.js";

const LIMIT = 300; // the filter finds the others

function createAsset({kind, name}) {
    const size = element("td.figure.dim"), memory = element("td.figure.share");
    return {
        root: element("tr", {}, element("td", {title: name ?? ""}, name ?? ""), element("td.dim", {}, kind), size, memory),
        update({bytes, width, height, share}) {
            setText(size, width ? `${width} × ${height}` : "");
            setText(memory, formatBytes(bytes));
            memory.style.setProperty("--share", share);
        },
    };
}

async function refresh() {
    const {total, bytes, assets} = await ask("assets", {search: filterText() || undefined, limit: LIMIT});
    const rows = assets.map((asset) => ({...asset, share: asset.bytes / (assets[0].bytes || 1)}));
    showItems(byId("assets-rows"), rows, ({kind, name}) => `${kind} ${name}`, createAsset);
    setText(byId("assets-count"), `${total > LIMIT ? `The largest ${LIMIT} of ` : ""}${plural(total, "asset")}`);
    setText(byId("assets-bytes"), formatBytes(bytes));
}

new Poll({refresh, period: 1000, shownIn: byId("assets")});
