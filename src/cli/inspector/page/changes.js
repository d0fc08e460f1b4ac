// What has changed in the chosen entity: between the marked frame and the present one, or else in the last frame.
import {byId, element, setText, showItems} from "./dom.js";
import {formatCount} from "./format.js";
import {Poll} from "./poll.js";
import {askOrRefusal} from "./requests.js";
import {build, chosen, edits, isRunning, mark, markedStretch, timeline} from "./state.js";
import {passesFilter} from "./tabs.js";

let question = null, answer; // it may have to run frames again, so the game is asked each question once

function show(note, rows = []) {
    setText(byId("changes-note"), note);
    byId("changes-note").hidden = !note;
    byId("changes-table").hidden = !rows.length;
    showItems(byId("changes-rows"), rows, (cells) => JSON.stringify(cells), (cells) => ({
        root: element("tr", {}, ...cells.map((text) => element("td", {title: text}, text))),
        update() {},
    }));
}

function cellsOf({component, field, before, after}) {
    const textOf = (value) => value === undefined ? "absent" : JSON.stringify(value);
    return [field ? `${component}.${field}` : component, textOf(before), textOf(after)];
}

function noteOf({refusal, existed, exists, changes}, between) {
    if (refusal)
        return refusal;
    if (!existed || !exists)
        return existed ? `It was despawned ${between}.` : exists ? `It was spawned ${between}.` : "It exists in neither frame.";
    return changes.length ? "" : `Nothing in it has changed ${between}.`;
}

async function refresh() {
    if (!chosen.value || isRunning() || !timeline.value)
        return show("Choose an entity and pause, to see what the last frame did to it. Mark a frame to compare with that one.");
    const {frame, first} = timeline.value;
    const {from, to} = markedStretch() ?? {from: Math.max(first, frame - 1), to: frame};
    const asked = JSON.stringify([chosen.value, from, to, build.value, edits.value]);
    if (asked !== question) {
        answer = await askOrRefusal("changes", {entity: chosen.value, from, to});
        question = asked;
    }
    setText(byId("changes-from"), `In frame ${formatCount(from)}`);
    setText(byId("changes-to"), `In frame ${formatCount(to)}`);
    const rows = (answer.changes ?? []).map(cellsOf).filter(([name]) => passesFilter(name));
    show(noteOf(answer, `between frames ${formatCount(from)} and ${formatCount(to)}`), rows);
}

const poll = new Poll({refresh, period: 1000, shownIn: byId("changes")});
mark.watch(() => poll.now());
timeline.watch(() => poll.now());
