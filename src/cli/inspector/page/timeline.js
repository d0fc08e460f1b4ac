// The timeline: pausing, stepping, slow motion, scrubbing, the mark, and saving a recording.
import {act, newestOnly, notify} from "./actions.js";
import {byId, element, onShortcut, setText} from "./dom.js";
import {formatBytes, formatCount} from "./format.js";
import {Poll} from "./poll.js";
import {askOrRefusal} from "./requests.js";
import {edits, mark, markedStretch, stats, timeline} from "./state.js";

const scrub = byId("scrub"), play = byId("play");
let isHeld = false; // the user has hold of the slider
let moves = 0;      // requests that are on their way

// ---- Showing ----

function showPlay({paused, replaying}) {
    play.classList.toggle("play", paused);
    play.classList.toggle("pause", !paused);
    play.title = `${!paused ? "Pause" : replaying ? "Play on with the recorded input" : "Play"} (Space)`;
    byId("take-over").disabled = !replaying;
}

// The game's keys may have set a speed that the list lacks.
function showSpeed({speed}) {
    const list = byId("speed"), value = String(Number(speed.toFixed(3)));
    if (![...list.options].some((option) => option.value === value))
        list.append(element("option", {value}, `${value}×`));
    if (list.value !== value && !moves)
        list.value = value;
}

function showTrack({frame, first, last, seconds, first_seconds, last_seconds, bytes, budget, note}) {
    if (!isHeld && !moves)
        Object.assign(scrub, {min: first, max: last, value: frame});
    const kept = `${(last_seconds - first_seconds).toFixed(1)} s kept in ${formatBytes(bytes)} of ${formatBytes(budget)}`;
    setText(byId("kept"), byId("kept").title = note ? `${kept} · ${note}` : kept);
    setText(byId("position"), `${frame < last ? `${(last_seconds - seconds).toFixed(2)} s back · ` : ""}frame ${formatCount(frame)}`);
}

function showStretch({first, last}) {
    const stretch = markedStretch();
    byId("stretch").hidden = !stretch;
    for (const end of stretch ? ["from", "to"] : [])
        byId("stretch").style.setProperty(`--${end}`, (stretch[end] - first) / Math.max(1, last - first));
    setText(byId("mark"), stretch ? "Unmark" : "Mark");
    byId("save").title = stretch ? "Save the marked stretch, to replay it later" : "Save all that is kept, to replay it later";
}

function show() {
    byId("timeline").disabled = !timeline.value;
    if (timeline.value)
        [showPlay, showSpeed, showTrack, showStretch].forEach((showPart) => showPart(timeline.value));
}

timeline.watch(show);
mark.watch(show);

// The frames of another run are other frames.
let run;
stats.watch((now) => {
    if (now && now.run !== run) {
        run = now.run;
        mark.value = null;
    }
});

async function refresh() {
    const before = edits.value, answer = await askOrRefusal("timeline");
    if (answer.refusal)
        setText(byId("kept"), answer.refusal);
    if (edits.value === before) // or else the answer to the edit is newer
        timeline.value = answer.refusal ? null : answer;
}

new Poll({refresh, period: 100, shownIn: byId("timeline")});

// ---- Controls ----

async function move(request, parameters) {
    moves++;
    const answer = await act(request, parameters);
    moves--;
    if (answer)
        timeline.value = answer;
}

const rewind = newestOnly((frame) => move("rewind", {frame: Math.max(timeline.value?.first ?? 0, frame)}));

play.onclick = () => move(timeline.value.paused ? "play" : "pause");
byId("step").onclick = () => move("step", {frames: 1});
byId("step-back").onclick = () => move("step", {frames: -1});
byId("take-over").onclick = () => move("take_over");
byId("speed").onchange = () => move("speed", {speed: Number(byId("speed").value)});
byId("mark").onclick = () => mark.value = mark.value === null ? timeline.value.frame : null;

scrub.oninput = () => rewind(scrub.valueAsNumber);
scrub.onpointerdown = () => isHeld = true;
for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => isHeld = false);

byId("save").onclick = async () => {
    const saved = await act("save_recording", markedStretch() ?? {});
    if (saved)
        notify(`Saved frames ${formatCount(saved.from)} to ${formatCount(saved.to)} as ${saved.path}`, {lasting: true});
};

for (const [key, id] of [[" ", "play"], [",", "step-back"], [".", "step"], ["m", "mark"]])
    onShortcut(key, () => byId(id).click());
