// What the game has printed, and the last error that the engine has reported.
import {byId, element, setText} from "./dom.js";
import {plural} from "./format.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {passesFilter} from "./tabs.js";

const KEPT_LINES = 1000;

const box = byId("log-lines");
let run = null, since = 0;

async function fetchLines(presentRun) {
    const first = presentRun === run ? since : 0, log = await ask("log", {since: first, limit: KEPT_LINES}), added = [];
    if (log.run !== presentRun)
        return [];
    if (run !== null && run !== presentRun)
        added.push(element("div.restart", {}, "The game has restarted"));
    const missed = (log.lines[0]?.number ?? first) - first;
    if (missed > 0)
        added.push(element("div.dim", {}, `(${plural(missed, "line")} left out)`));
    run = presentRun;
    since = log.next;
    return [...added, ...log.lines.map(({stream, text}) => element(stream === "err" ? "div.err" : "div", {}, text || " "))];
}

async function refresh() {
    const errors = await ask("errors"), lines = await fetchLines(errors.run);
    const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
    const reported = [...errors.files.map(({error}) => error), ...errors.engine ? [`The latest error: ${errors.engine}`] : []];
    setText(byId("log-error"), reported.join("\n"));
    byId("log-error").hidden = !reported.length;
    box.append(...lines);
    while (box.childElementCount > KEPT_LINES + 2)
        box.firstChild.remove();
    for (const line of box.children)
        line.hidden = !passesFilter(line.textContent);
    if (isAtEnd)
        box.scrollTop = box.scrollHeight;
}

new Poll({refresh, period: 500, shownIn: byId("log"), alwaysOn: true});
