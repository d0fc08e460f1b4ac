// Runs `tecs dev` on a project, and uses its inspector's page in Chromium as a person would: by mouse and keyboard.
import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import path from "node:path";
import {setTimeout as sleep} from "node:timers/promises";
import {scratch} from "../platforms/web/projects.mjs";

const PATIENCE = Number(process.env.PATIENCE ?? 120); // seconds; reached only when a test fails

// Gives the first value of `read()` that `accepts` takes.
export async function waitFor(what, read, accepts = Boolean) {
    const deadline = Date.now() + PATIENCE * 1000;
    for (;; await sleep(20)) {
        const value = await read();
        if (accepts(value))
            return value;
        assert.ok(Date.now() < deadline, `waited in vain for ${what}, and last saw ${JSON.stringify(value)}`);
    }
}

export class Game {
    output = "";

    constructor(folder) {
        this.folder = folder;
        const env = {...process.env, XDG_DATA_HOME: path.join(scratch, ".data"), LP_NUM_THREADS: "0"};
        this.process = spawn(process.env.TECS, ["dev", folder, "--headless"], {env, stdio: ["ignore", "pipe", "pipe"]});
        this.ended = once(this.process, "exit");
        for (const stream of [this.process.stdout, this.process.stderr])
            stream.setEncoding("utf8").on("data", (text) => this.output += text);
        process.on("exit", () => this.process.kill());
    }

    async address() {
        const pattern = /inspector: (http\S+)\n/;
        return (await waitFor("the address", () => this.output, (text) => pattern.test(text))).match(pattern)[1];
    }

    // Goes round the page, to check what the page has done.
    async ask(request, parameters = {}) {
        const body = JSON.stringify({request, ...parameters}), headers = {connection: "close"};
        return (await fetch(`${await this.address()}request?wait=${PATIENCE}`, {method: "POST", body, headers})).json();
    }

    // Writes aside and renames, so that a slow machine cannot make it look like two saves.
    edit(file, before, after) {
        const target = path.join(this.folder, file), draft = path.join(this.folder, ".draft");
        const text = fs.readFileSync(target, "utf8");
        assert.ok(text.includes(before), `${file} does not hold ${before}`);
        fs.writeFileSync(draft, text.replace(before, after));
        fs.renameSync(draft, target);
    }

    async end() {
        this.process.kill();
        await this.ended;
    }
}

const keyCodes = {Enter: 13, Escape: 27, " ": 32, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40};

// Runs before the page. It lists the page's requests, and makes a breach of the Content-Security-Policy a fault.
function watch() {
    const send = fetch;
    window.asked = [];
    window.fetch = (url, options) => (asked.push(JSON.parse(options.body)), send(url, options));
    addEventListener("securitypolicyviolation", (event) => reportError(new Error(`${event.violatedDirective} was breached`)));
}

export class Page {
    static async open(browser, game, size = {width: 1100, height: 800}) {
        return Object.assign(new Page(), {tab: await browser.open(await game.address(), {...size, script: `(${watch})()`})});
    }

    // Calls a function in the page.
    run(action, ...values) {
        return this.tab.evaluate(`(${action})(...${JSON.stringify(values)})`);
    }

    // What the visible elements that match show: the text, or a control's value.
    readAll(selector) {
        return this.run((selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility())
            .map((each) => each.type === "checkbox" ? String(each.checked) : each.matches("input, select") ? each.value : each.textContent), selector);
    }

    // Waits until the first match shows that text, or one that a pattern or a function takes. Gives the text.
    async shows(selector, wanted = /^/) {
        const accepts = (text) => wanted instanceof RegExp ? wanted.test(text) : wanted instanceof Function ? wanted(text) : text === String(wanted);
        const what = `${selector} to show ${wanted}`;
        return (await waitFor(what, () => this.readAll(selector), ([text]) => text !== undefined && accepts(text)))[0];
    }

    async lists(selector, texts) {
        await waitFor(`${selector} to list ${texts}`, () => this.readAll(selector), (all) => JSON.stringify(all) === JSON.stringify(texts));
    }

    // Gives a point of an element, at shares of its width and height, once that is enabled and nothing covers it.
    pointOf(selector, across = 0.5, down = 0.5) {
        return waitFor(`${selector} to be in reach`, () => this.run((selector, across, down) => {
            const target = document.querySelector(selector);
            if (!target?.checkVisibility() || target.matches(":disabled"))
                return null;
            target.scrollIntoView({block: "nearest"});
            const {left, top, width, height} = target.getBoundingClientRect(), x = left + width * across, y = top + height * down;
            return target.contains(document.elementFromPoint(x, y)) && {x, y};
        }, selector, across, down));
    }

    // The page may move between finding the point and the press. A press that would miss is held back and tried again.
    async click(selector, across, down) {
        await waitFor(`a click on ${selector}`, async () => {
            const {x, y} = await this.pointOf(selector, across, down);
            await this.run((selector) => {
                window.guard = new AbortController();
                window.hasMissed = window.hasClicked = false;
                for (const type of ["pointerdown", "mousedown", "click"]) {
                    addEventListener(type, (event) => {
                        hasMissed ||= !event.target.closest(selector);
                        hasClicked ||= type === "click" && !hasMissed;
                        if (hasMissed) {
                            event.stopImmediatePropagation();
                            event.preventDefault();
                        }
                    }, {capture: true, signal: guard.signal});
                }
            }, selector);
            await this.tab.click(x, y);
            return this.run(() => (guard.abort(), hasClicked));
        });
    }

    async drag(selector, from, to) {
        const start = await this.pointOf(selector, from), end = await this.pointOf(selector, to);
        for (const [type, point] of [["mousePressed", start], ["mouseMoved", end], ["mouseReleased", end]])
            await this.tab.send("Input.dispatchMouseEvent", {type, ...point, button: "left", buttons: 1, clickCount: 1});
    }

    async wheel(selector, deltaY) {
        await this.tab.send("Input.dispatchMouseEvent", {type: "mouseWheel", ...await this.pointOf(selector), deltaX: 0, deltaY});
    }

    async press(key) {
        const event = {key, windowsVirtualKeyCode: keyCodes[key]}, text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
        await this.tab.send("Input.dispatchKeyEvent", {type: "keyDown", text, ...event});
        await this.tab.send("Input.dispatchKeyEvent", {type: "keyUp", ...event});
    }

    // Replaces what a box holds.
    async type(selector, text) {
        await this.click(selector);
        await this.run(() => document.activeElement.select());
        await this.tab.send("Input.insertText", {text});
    }

    async enter(selector, text) {
        await this.type(selector, text);
        await this.press("Enter");
    }

    openTab(name) {
        return this.click(`[role=tab][aria-controls=${name}]`);
    }

    // Waits until the page has sent a request so many more times. Gives all that it has sent meanwhile.
    async awaitRequests(name, count) {
        await this.run(() => asked.length = 0);
        const isEnough = (all) => all.filter(({request}) => request === name).length >= count;
        return waitFor(`${count} more of ${name}`, () => this.run(() => asked), isEnough);
    }
}
