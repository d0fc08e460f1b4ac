// Asks how the game is, and shows its state, its counters and its error.
import {byId, setText} from "./dom.js";
import {formatMilliseconds, plural} from "./format.js";
import {Poll, refreshAll} from "./poll.js";
import {ask} from "./requests.js";
import {build, isRunning, stats, timeline} from "./state.js";

const absences = {
    building: {text: "Building"},
    starting: {text: "Starting"},
    silent: {text: "Not answering"},
    gone: {text: "Not running", style: "bad"},
    ended: {text: "Ended", style: "bad"},
};

function show({text, style = ""}, problem) {
    setText(byId("state"), text);
    byId("state").className = style;
    setText(byId("problem"), problem ?? "");
    byId("problem").hidden = !problem;
    document.body.classList.toggle("stale", !stats.value);
}

function stateOf({faulted, paused}) {
    if (faulted)
        return {text: "Stopped by an error", style: "bad"};
    if (paused)
        return {text: "Paused"};
    return {text: timeline.value?.replaying ? "Replaying" : "Running", style: "good"};
}

function countersOf({entities, fps, frame_ms}) {
    const counters = [plural(entities, "entity", "entities")];
    if (isRunning() && fps)
        counters.push(`${Math.round(fps)} fps`, `${formatMilliseconds(frame_ms)} a frame`);
    return counters.join(" · ");
}

// The other parts are slow to notice what happens to a game that stands still, so they are told when this changes.
const momentOf = (now) => now && [now.run, now.reloads, now.error, now.paused || now.faulted ? now.frame : "running"].join();

async function refresh() {
    const before = momentOf(stats.value);
    try {
        const now = stats.value = await ask("stats", {}, 2);
        build.value = `${now.run} ${now.reloads}`;
        show(stateOf(now), now.error);
        setText(byId("counters"), countersOf(now));
    } catch (error) {
        stats.value = null;
        const absence = absences[error.unavailable] ?? {text: "Nothing to inspect", style: "bad"};
        show(absence, absence.style && error.message);
    }
    if (momentOf(stats.value) !== before)
        refreshAll();
}

new Poll({refresh, period: 250, shownIn: byId("state"), alwaysOn: true});
