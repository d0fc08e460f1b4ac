// The chosen entity: its components, and the controls that add and remove them or despawn it.
import {act, change} from "./actions.js";
import {showCards} from "./cards.js";
import {byId, element, setText, showItems} from "./dom.js";
import {Poll} from "./poll.js";
import {ask, askOrRefusal} from "./requests.js";
import {chosen, edits} from "./state.js";
import {showTab} from "./tabs.js";
import {describeAll, latestFirst, learnTypes} from "./types.js";

let shown = null;  // the last answer to `get`
let addable = [];  // types, as the request `types` lists them

function createAncestor({id}) {
    const root = element("button.link", {type: "button", onclick: () => chosen.value = id});
    return {root, update: ({name}) => setText(root, name || `Entity ${id}`)};
}

function showEntity(entity, components) {
    const {id, name, ancestors} = shown = entity;
    setText(byId("entity-name"), name || "Entity");
    setText(byId("entity-id"), id);
    showItems(byId("entity-path"), ancestors.slice(-4), (ancestor) => ancestor.id, createAncestor);
    showCards(byId("components"), components, {
        owner: id,
        set: (type, patch) => change("set", {entity: id, components: {[type]: patch}}),
        remove: (type) => act("remove", {entity: id, types: [type]}),
    });
}

async function listComponents(values) {
    const names = Object.keys(values), leading = ["Name", "Key", "Transform2D"].filter((name) => names.includes(name));
    await learnTypes(names);
    return describeAll(values, [...new Set([...leading, ...latestFirst(names)])]);
}

// An entity that is gone stays chosen with its last values, since going back in time may bring it back.
async function refresh() {
    const id = chosen.value, editsBefore = edits.value;
    if (!id)
        return;
    const entity = await askOrRefusal("get", {entity: id}), components = await listComponents(entity.components ?? {});
    if (id !== chosen.value || edits.value !== editsBefore) // another refresh follows, and old values would flicker
        return;
    if (!entity.refusal)
        showEntity(entity, components);
    const hasValues = shown?.id === id;
    byId("entity-heading").hidden = byId("entity-body").hidden = !hasValues;
    byId("entity-body").disabled = byId("despawn").disabled = Boolean(entity.refusal);
    byId("entity-note").hidden = !entity.refusal;
    setText(byId("entity-note"), entity.refusal ? `${entity.refusal}.${hasValues ? " These are the last values that were seen." : ""}` : "");
}

new Poll({refresh, period: 150, shownIn: byId("entity")});
chosen.watch(() => showTab("entity"));

byId("despawn").onclick = () => act("despawn", {entity: shown.id});

// ---- Adding a component ----

const typeToAdd = () => addable.find(({name}) => name.toLowerCase() === byId("add-type").value.trim().toLowerCase());

function offerTarget() {
    byId("add-target").required = typeToAdd()?.kind === "relationship";
    byId("add-target").hidden = !byId("add-target").required;
}

byId("add-type").onfocus = async () => {
    const {types} = await ask("types").catch(() => ({types: []}));
    addable = types.filter(({name, kind, resource}) => !resource && (kind === "relationship" || !Object.hasOwn(shown.components, name)));
    byId("add-types").replaceChildren(...addable.map(({name}) => element("option", {value: name})));
    offerTarget();
};

byId("add-type").oninput = offerTarget;

byId("add").onsubmit = async (event) => {
    event.preventDefault();
    const type = typeToAdd()?.name ?? byId("add-type").value.trim();
    const value = byId("add-target").hidden ? {} : {target: byId("add-target").value.trim()};
    if (await act("set", {entity: shown.id, components: {[type]: value}})) {
        byId("add").reset();
        offerTarget();
    }
};
