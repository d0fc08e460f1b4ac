// The entity tree, its search, and the button that spawns.
import {act} from "./actions.js";
import {Branch, MOST_COUNTED} from "./branch.js";
import {byId, element, iconButton, onShortcut, setText, showItems} from "./dom.js";
import {formatCount, plural} from "./format.js";
import {LongList} from "./long-list.js";
import {Poll} from "./poll.js";
import {askOrRefusal} from "./requests.js";
import {chosen} from "./state.js";
import {learnTypes, rarestFirst} from "./types.js";

// These tell little about what an entity is.
const commonTypes = new Set([
    "Name", "Key", "Transform2D", "RelativeTransform", "ChildOf", "Renderable2D", "Tint", "Boundaries2D", "Paused", "Disabled",
]);

const roots = new Branch({roots: true});
let shown = roots;           // or the matches of a search
let rows = [], firstRow = 0; // those that have been fetched
let rowToChoose = null;      // a key has moved to it, but it has not been fetched yet

const poll = new Poll({refresh, period: 500, shownIn: byId("tree")});
const list = new LongList(byId("tree"), () => poll.now());

async function refresh() {
    const branch = shown, {first, count} = list.wanted;
    const fetched = await branch.read(first, first + count);
    await learnTypes(fetched.flatMap((row) => row.entity.types));
    if (branch !== shown)
        return;
    rows = fetched;
    firstRow = first;
    draw();
    list.show(first, branch.rowCount);
    setText(byId("tree-count"), branch === roots ? `${formatCount(branch.count)} at the top level` : plural(branch.count, "match", "matches"));
    if (rowToChoose !== null)
        chooseRow(rowToChoose);
}

// ---- Rows ----

const canUnfold = ({entity}) => shown === roots && entity.children > 0;
const isUnfolded = ({entity, branch}) => branch.unfolded.has(entity.id);

function toggle(row) {
    if (!row.branch.unfolded.delete(row.entity.id))
        row.branch.unfold(row.entity.id, row.index);
    poll.now();
}

function createRow() {
    let current;
    const arrow = Object.assign(iconButton("unfold", "Show or hide its children", () => toggle(current)), {tabIndex: -1});
    const name = element("span.name"), types = element("span.types.footnote"), id = element("span.figure.footnote");
    const root = element("div.entity", {role: "treeitem"}, arrow, name, types, id);

    // Not at the click, by when a busy world may have moved another row under the pointer.
    root.onpointerdown = (event) => {
        if (event.target !== arrow)
            chosen.value = current.entity.id;
    };
    root.ondblclick = (event) => event.target !== arrow && canUnfold(current) && toggle(current);

    function update(row) {
        const {entity, branch} = current = row;
        const telling = rarestFirst(entity.types.filter((type) => !commonTypes.has(type)));
        setText(name, entity.name || telling.shift() || "Entity");
        name.classList.toggle("given", Boolean(entity.name));
        if (entity.children)
            telling.unshift(`(${formatCount(entity.children)}${entity.children < MOST_COUNTED ? "" : "+"})`);
        setText(types, telling.join(" "));
        setText(id, entity.id);
        arrow.disabled = !canUnfold(row);
        root.ariaExpanded = arrow.ariaExpanded = canUnfold(row) ? String(isUnfolded(row)) : null;
        root.ariaSelected = String(entity.id === chosen.value);
        root.ariaLevel = branch.depth + 1;
        root.title = entity.types.join(", ");
        root.classList.toggle("disabled", entity.types.includes("Disabled"));
        root.style.setProperty("--depth", Math.min(branch.depth, 10));
    }
    return {root, update};
}

function draw() {
    showItems(list.rows, rows, (row) => row.entity.id, createRow);
}

// ---- Choosing ----

function chooseRow(number) {
    const clamped = Math.max(0, Math.min(number, shown.rowCount - 1)), row = rows[clamped - firstRow];
    rowToChoose = row || !shown.count ? null : clamped;
    list.reveal(clamped);
    if (row)
        chosen.value = row.entity.id;
}

// Scrolls to an entity that was chosen elsewhere.
async function reveal(id) {
    const found = rows.findIndex((row) => row.entity.id === id);
    if (found >= 0) {
        list.reveal(firstRow + found);
    } else if (id && shown === roots) {
        const entity = await askOrRefusal("get", {entity: id, types: [], indexes: true}).catch(() => null);
        if (entity?.ancestors && id === chosen.value && shown === roots) {
            const number = roots.unfoldTo(entity);
            list.show(firstRow, roots.rowCount);
            list.reveal(number);
            poll.now();
        }
    }
}

chosen.watch((id) => {
    rowToChoose = null;
    draw();
    reveal(id);
});

byId("tree").onkeydown = (event) => {
    const found = rows.findIndex((row) => row.entity.id === chosen.value), row = rows[found];
    const at = rowToChoose ?? firstRow + found;
    const targets = {ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - list.pageSize, PageDown: at + list.pageSize, Home: 0, End: Infinity};
    if (event.key in targets)
        chooseRow(targets[event.key]);
    else if (row && canUnfold(row) && event.key === (isUnfolded(row) ? "ArrowLeft" : "ArrowRight"))
        toggle(row);
    else if (row?.entity.parent && event.key === "ArrowLeft")
        chosen.value = row.entity.parent;
    else
        return;
    event.preventDefault();
};

// ---- The bar ----

byId("search").oninput = () => {
    const search = byId("search").value.trim();
    shown = search ? new Branch({search}) : roots;
    rows = [];
    list.reveal(0);
    poll.now();
    reveal(chosen.value);
};

byId("search").onkeydown = (event) => {
    if (event.key === "Enter" || event.key === "ArrowDown") {
        event.preventDefault();
        byId("tree").focus();
        rowToChoose = 0;
        poll.now();
    }
};

onShortcut("/", () => byId("search").select());

byId("spawn").onclick = async () => {
    const answer = await act("spawn", {components: {Transform2D: {}}});
    if (answer)
        chosen.value = answer.id;
};
