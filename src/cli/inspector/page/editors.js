// The controls for each kind of field. Each function takes a row of fields.js, the row's label, and `set(value)`, which
// throws if the game refuses. It gives the elements that follow the label, and a function that shows a new value.
import {newestOnly, notify} from "./actions.js";
import {element, iconButton, onDrag, setText} from "./dom.js";
import {formatCount} from "./format.js";
import {chosen} from "./state.js";
import {TextBox} from "./text-box.js";

const complain = (error) => notify(error.message, {isBad: true});

function textBox({path, readOnly = false}, send) {
    const box = new TextBox(send);
    Object.assign(box.input, {name: path.join("."), ariaLabel: path.join("."), readOnly});
    return box;
}

// Anything but a number that JavaScript holds exactly goes as text, which the game then reads or refuses.
function parseNumber(text, kind) {
    const number = text.trim() ? Number(text) : NaN;
    return (kind === "float" ? Number.isFinite(number) : Math.abs(number) <= Number.MAX_SAFE_INTEGER) ? number : text.trim();
}

// The arrow keys and a drag on the label change it in steps, which are finer for a small value.
function number(row, label, set) {
    const box = textBox(row, newestOnly((text) => set(parseNumber(text, row.kind))));
    const stepFor = (value) => row.kind === "float" && Math.abs(value) < 10 ? 0.01 : 1;

    function move(start, distance) {
        const value = Number((start + distance).toPrecision(15));
        if (Math.abs(value) < 1e15)
            box.type(String(row.kind === "uint" ? Math.max(0, value) : value));
    }
    box.input.onkeydown = (event) => {
        const sign = {ArrowUp: 1, ArrowDown: -1}[event.key];
        if (sign) {
            event.preventDefault();
            move(Number(box.input.value), sign * (event.shiftKey ? 10 : event.altKey && row.kind === "float" ? 0.1 : 1));
        }
    };
    label.classList.add("draggable");
    onDrag(label, () => {
        const start = Number(box.input.value);
        return (x) => move(start, Math.trunc(row.kind === "float" ? x : x / 8) * stepFor(start));
    });
    return {parts: [box.input, box.error], show: (value) => box.show(String(value))};
}

// A box holds one line, so text with line breaks is shown in quotes, with JSON's escapes.
function text(row, label, set) {
    let isQuoted = false;
    const box = textBox(row, async (typed) => set(isQuoted && typed.startsWith('"') ? JSON.parse(typed) : typed));

    function show(value) {
        if (document.activeElement !== box.input)
            isQuoted = false;
        isQuoted ||= /[\n\r]/.test(value);
        box.show(isQuoted ? JSON.stringify(value) : value ?? "");
    }
    return {parts: [box.input, box.error], show};
}

function handle(row, label, set) {
    const box = textBox(row, (typed) => set(typed.trim() || null));
    box.input.placeholder = "none";
    return {parts: [box.input, box.error], show: (value) => box.show(String(value ?? ""))};
}

// A field of a Lua table may become anything: what is typed counts as JSON, or else as text.
function nil(row, label, set) {
    const box = textBox(row, (typed) => {
        try {
            return set(JSON.parse(typed));
        } catch {
            return set(typed);
        }
    });
    box.input.placeholder = "nil";
    return {parts: [box.input, box.error], show: () => box.show("")};
}

function entity(row, label, set) {
    let target;
    const {parts: [input, error], show} = handle(row, label, set);
    const follow = iconButton("follow", "Go to this entity", () => chosen.value = target);
    return {
        parts: [input, follow, error],
        show(value) {
            target = Number(value) ? String(value) : null;
            follow.hidden = !target;
            show(target);
        },
    };
}

// `input` shows the game's value through `show`, but not while the user's own is on its way.
function sendingInput(input, send, show) {
    let sending = 0;
    const sendNewest = newestOnly(send);
    input.oninput = () => {
        sending++;
        sendNewest().catch(complain).finally(() => sending--);
    };
    return {parts: [input], show: (value) => sending || show(value)};
}

function bool({path}, label, set) {
    const input = element("input", {type: "checkbox", name: path.join("."), ariaLabel: path.join(".")});
    return sendingInput(input, () => set(input.checked), (value) => input.checked = value);
}

function color({path}, label, set) {
    const input = element("input", {type: "color", ariaLabel: path.join(".")});
    const toHex = (channel) => Math.round(255 * Math.max(0, Math.min(Number(channel) || 0, 1))).toString(16).padStart(2, "0");
    const channelAt = (at) => Number((parseInt(input.value.slice(at, at + 2), 16) / 255).toFixed(3));
    return sendingInput(input, () => set({r: channelAt(1), g: channelAt(3), b: channelAt(5)}),
                        ({r, g, b}) => input.value = `#${[r, g, b].map(toHex).join("")}`);
}

function group() {
    const summary = element("span.footnote");
    return {parts: [summary], show: (value) => setText(summary, Array.isArray(value) ? `${formatCount(value.length)} in a list` : "")};
}

// What cannot be edited, such as a pointer.
function opaque(row) {
    const box = textBox({...row, readOnly: true});
    return {parts: [box.input], show: (value) => box.show(String(value ?? row.type))};
}

const editors = {int: number, uint: number, float: number, text, handle, nil, entity, bool, color, group};

export const editorFor = (kind) => editors[kind] ?? opaque;
