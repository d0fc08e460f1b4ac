// The systems by phase, each with its times and a switch.
import {act} from "./actions.js";
import {byId, element, setText, showItems} from "./dom.js";
import {formatMilliseconds} from "./format.js";
import {Poll} from "./poll.js";
import {ask} from "./requests.js";
import {passesFilter} from "./tabs.js";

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

function createSystem({name, label: shown}) {
    let sending = 0;
    const box = element("input", {type: "checkbox", name}), graph = createGraph();
    const mean = element("td.figure.share"), worst = element("td.figure.dim");
    const label = element("td", {title: name}, element("label", {}, box, shown));
    box.onchange = async () => {
        sending++;
        await act("switch", {system: name, enabled: box.checked});
        sending--;
    };

    function update({enabled, ms, max_ms, history, slowest}) {
        if (!sending)
            box.checked = enabled;
        label.classList.toggle("off", !enabled);
        graph.update(history, Math.max(...history, slowest / 4)); // so that a quick system's noise stays flat
        mean.style.setProperty("--share", ms / slowest);
        setText(mean, formatMilliseconds(ms));
        setText(worst, formatMilliseconds(max_ms));
    }
    return {root: element("tr", {}, label, element("td", {}, graph.root), mean, worst), update};
}

async function refresh() {
    const {seconds, phases} = await ask("systems");
    const slowest = Math.max(0.001, ...phases.flatMap(({systems}) => systems.map(({ms}) => ms)));
    const rows = phases.flatMap((phase) => {
        const systems = phase.systems.filter(({label}) => passesFilter(`${phase.name} ${label}`));
        return systems.length ? [phase, ...systems.map((system) => ({...system, slowest}))] : [];
    });
    showItems(byId("systems-rows"), rows, (row) => `${row.systems ? "phase" : "system"} ${row.name}`,
              (row) => row.systems ? createPhase(row) : createSystem(row));
    setText(byId("systems-span"), `The last ${seconds.toFixed(0)} s`);
}

new Poll({refresh, period: 500, shownIn: byId("systems")});
