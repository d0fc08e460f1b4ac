// The systems by phase, each with its times and a switch.
import {act} from "./actions.js";
import {byId, element, setText, showItems} from "./dom.js";
import {formatMilliseconds} from "./format.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {passesFilter} from "./tabs.js";

const LOWEST_TOP = 0.05; // of a graph, in milliseconds, so that the noise of a quick system stays flat

const slowestFirst = byId("slowest-first");

function createGraph() {
    const [root, bars] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    root.setAttribute("preserveAspectRatio", "none");
    root.append(bars);

    function update(times, top) {
        root.setAttribute("viewBox", `0 -1 ${Math.max(times.length, 1)} 1`);
        bars.setAttribute("d", `M0 0${times.map((time) => `V${-Math.max(time / top, 0.05).toFixed(3)}h1`).join("")}V0`);
    }
    return {root, update};
}

function createPhase({name}) {
    const total = element("td.figure"), root = element("tr.phase", {}, element("td", {colSpan: 2}, name), total, element("td"));
    return {
        root,
        update({enabled, systems}) {
            root.classList.toggle("off", !enabled);
            setText(total, formatMilliseconds(systems.reduce((sum, {ms}) => sum + ms, 0)));
        },
    };
}

function createSystem({name, label}) {
    let sending = 0;
    const box = element("input", {type: "checkbox", name}), graph = createGraph();
    const mean = element("td.figure.share"), worst = element("td.figure.dim");
    const phase = element("span.footnote"), title = element("td", {title: label}, element("label", {}, box, label), phase);
    box.onchange = async () => {
        sending++;
        await act("switch", {system: name, enabled: box.checked});
        sending--;
    };

    function update({enabled, ms, max_ms, history, slowest, note}) {
        if (!sending)
            box.checked = enabled;
        title.classList.toggle("off", !enabled);
        setText(phase, note);
        graph.update(history, Math.max(...history, LOWEST_TOP));
        mean.style.setProperty("--share", ms / slowest);
        setText(mean, formatMilliseconds(ms));
        setText(worst, formatMilliseconds(max_ms));
    }
    return {root: element("tr", {}, title, element("td", {}, graph.root), mean, worst), update};
}

async function refresh() {
    const {seconds, phases} = await ask("systems");
    const slowest = Math.max(0.001, ...phases.flatMap(({systems}) => systems.map(({ms}) => ms)));
    const rows = phases.flatMap((phase) => {
        const systems = phase.systems.filter(({label}) => passesFilter(`${phase.name} ${label}`))
            .map((system) => ({...system, slowest, note: slowestFirst.checked ? phase.name : ""}));
        return systems.length && !slowestFirst.checked ? [phase, ...systems] : systems;
    });
    if (slowestFirst.checked)
        rows.sort((a, b) => b.ms - a.ms);
    showItems(byId("systems-rows"), rows, (row) => JSON.stringify([row.name, row.label]),
              (row) => row.systems ? createPhase(row) : createSystem(row));
    setText(byId("systems-span"), `The last ${seconds.toFixed(0)} s`);
}

const poll = new Poll({refresh, period: 500, shownIn: byId("systems")});
slowestFirst.onchange = () => poll.now();
