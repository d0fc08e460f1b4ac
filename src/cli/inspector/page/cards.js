// Shows components or resources, each as a card of fields that can be edited.
import {element, iconButton, setText, showItems} from "./dom.js";
import {editorFor} from "./editors.js";
import {patchOf, rowsOf} from "./fields.js";
import {formatCount} from "./format.js";

const folded = new Set(); // the names of types, which stay folded from one entity to the next

function createField(row, set) {
    const label = element("span.label", {title: `${row.type} ${row.label}`.trim()}, row.label);
    const {parts, show} = editorFor(row.kind)(row, label, (value) => set(patchOf(row.path, value)));
    const root = element("div.field", {}, label, ...parts);
    root.style.setProperty("--depth", row.depth);
    return {root, update: ({value}) => show(value)};
}

function createMore(lengthen) {
    const button = element("button.link", {type: "button"});
    return {
        root: element("div.field", {}, element("span"), button),
        update(row) {
            setText(button, `${formatCount(row.value)} more`);
            button.onclick = () => lengthen(row);
        },
    };
}

function createCard({name, description, target}, {set, remove}) {
    let current;
    const lengths = new Map(), fields = element("div.fields");
    const summary = element("summary", {}, element("b", {}, name), element("span.footnote", {}, description.kind === "tag" ? "tag" : ""));
    const root = element("details.card", {open: !folded.has(name), "data-type": name}, summary, fields);
    if (remove)
        summary.append(iconButton("remove", `Remove ${name}`, () => remove(name)));
    root.ontoggle = () => {
        if (root.open)
            folded.delete(name);
        else
            folded.add(name);
        update(current);
    };

    function lengthen({path, shown}) {
        lengths.set(JSON.stringify(path), shown + 64);
        update(current);
    }

    function createRow(row) {
        if (row.kind === "more")
            return createMore(lengthen);
        const readOnly = target !== undefined && row.label === "target" && row.depth === 0;
        return createField({...row, readOnly}, (patch) => set(name, target === undefined ? patch : {...patch, target}));
    }

    function update(card) {
        current = card;
        const rows = root.open ? rowsOf(card.value, card.description.fields, lengths) : [];
        showItems(fields, rows, (row) => JSON.stringify([row.kind, row.path]), createRow);
    }
    return {root, update};
}

// `values` come from describeAll. `set(type, patch)` throws if the game refuses, and `remove(type)` is optional. Cards
// are made anew for another `owner`, so that nothing that was typed for one entity reaches the next.
export function showCards(parent, values, {owner = "", set, remove}) {
    // A relationship with several targets gets a card for each.
    const cards = values.flatMap((card) => card.description.kind === "relationship" && Array.isArray(card.value)
        ? card.value.map((link) => ({...card, value: link, target: link.target}))
        : card);
    showItems(parent, cards, ({name, target}) => JSON.stringify([owner, name, target]), (card) => createCard(card, {set, remove}));
}
