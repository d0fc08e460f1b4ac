// What the game has printed, and the last error that the engine has reported.
import {byId, element, setText} from "./dom.js";
import {plural} from "./format.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {stats} from "./state.js";
import {passesFilter} from "./tabs.js";

const KEPT_LINES = 1000;

const box = byId("log-lines");
let run = null, since = 0;

async function fetchLines() {
    const log = await ask("log", {since: stats.value.run === run ? since : 0, limit: KEPT_LINES}), added = [];
    if (log.run !== run) {
        if (run !== null)
            added.push(element("div.restart", {}, "The game has restarted"));
        run = log.run;
        since = 0;
    }
    const missed = (log.lines[0]?.number ?? since) - since;
    if (missed > 0)
        added.push(element("div.dim", {}, `(${plural(missed, "line")} left out)`));
    since = log.next;
    return [...added, ...log.lines.map(({stream, text}) => element(stream === "err" ? "div.err" : "div", {}, text || " "))];
}

async function refresh() {
    const hasNews = stats.value.run !== run || stats.value.log_lines !== since;
    const [lines, errors] = await Promise.all([hasNews ? fetchLines() : [], ask("errors")]);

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

new Poll({refresh, period: 400, shownIn: byId("log")});
