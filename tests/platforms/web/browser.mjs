// Drives a headless Chromium through its DevTools protocol, and serves folders to it as a plain web server would.
import {spawn} from "node:child_process";
import {EventEmitter, once} from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";

const flags = [
    "--headless", "--remote-debugging-pipe", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
    "--disable-gpu-watchdog", "--disable-gpu-process-crash-limit", "--no-first-run", "--no-proxy-server", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--autoplay-policy=document-user-activation-required",
    ...process.getuid() === 0 ? ["--no-sandbox"] : [],
];

// Gives the server, with its `url`. It names no file's type but a page's. `hold(name)` may delay an answer.
export async function serve(folder, hold = async () => {}) {
    const server = http.createServer(async (request, response) => {
        const name = path.basename(new URL(request.url, "http://host").pathname) || "index.html";
        await hold(name);
        fs.readFile(path.join(folder, name), (error, bytes) => {
            response.writeHead(error ? 404 : 200, name.endsWith(".html") ? {"content-type": "text/html"} : {});
            response.end(bytes);
        });
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    server.on("connection", (socket) => socket.unref());
    return Object.assign(server, {url: `http://127.0.0.1:${server.address().port}/`});
}

// Chromium ends when its pipe closes, so it does not outlive this process however that ends.
export class Browser extends EventEmitter {
    #calls = new Map();
    #callCount = 0;

    constructor(moreFlags = []) {
        super();
        this.setMaxListeners(0);
        this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "tecs-"));
        const words = [...flags, ...moreFlags, `--user-data-dir=${this.profile}`];
        this.process = spawn(process.env.TECS_CHROMIUM || "chromium", words, {
            stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
            env: {...process.env, TMPDIR: this.profile, XDG_CONFIG_HOME: this.profile},
            detached: true,
        });
        let rest = "";
        this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
            const messages = (rest + text).split("\0");
            rest = messages.pop();
            messages.forEach((message) => this.#receive(JSON.parse(message)));
        });
    }

    #receive({id, error, result, sessionId, method, params}) {
        const call = this.#calls.get(id);
        this.#calls.delete(id);
        if (!call)
            this.emit(`${sessionId} ${method}`, params);
        else if (error)
            call.reject(new Error(`${call.method}: ${error.message}`));
        else
            call.resolve(result);
    }

    send(method, params = {}, sessionId = undefined) {
        const id = ++this.#callCount;
        this.process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
        return new Promise((resolve, reject) => this.#calls.set(id, {method, resolve, reject}));
    }

    // `script` runs in each document before the page's own.
    async open(url, {width = 320, height = 180, density = 1, script = ""} = {}) {
        const {targetId} = await this.send("Target.createTarget", {url: "about:blank", newWindow: true});
        const {sessionId} = await this.send("Target.attachToTarget", {targetId, flatten: true});
        const tab = new Tab(this, targetId, sessionId);
        for (const domain of ["Page", "Runtime", "Log"])
            await tab.send(`${domain}.enable`);
        await tab.until("document.readyState === 'complete'"); // so that the next page's events are its own
        await tab.resize(width, height, density);
        await tab.send("Page.addScriptToEvaluateOnNewDocument", {source: script});
        await tab.navigate("Page.navigate", {url});
        return tab;
    }

    async close() {
        const ended = once(this.process, "close");
        process.kill(-this.process.pid, "SIGKILL");
        await ended;
        fs.rmSync(this.profile, {recursive: true, force: true, maxRetries: 10});
    }
}

// It emits "line" for each line of the page's console. `faults` are its uncaught exceptions and wrong uses of WebGL.
class Tab extends EventEmitter {
    lines = [];
    faults = [];
    #read = 0;

    constructor(browser, targetId, sessionId) {
        super();
        Object.assign(this, {browser, targetId, sessionId});
        browser.on(`${sessionId} Runtime.consoleAPICalled`, ({args}) => {
            this.lines.push(args.map((each) => each.value ?? each.description).join(" "));
            this.emit("line", this.lines.at(-1));
        });
        browser.on(`${sessionId} Runtime.exceptionThrown`, ({exceptionDetails: {exception, text}}) => {
            this.faults.push(exception?.description ?? text);
        });
        browser.on(`${sessionId} Log.entryAdded`, ({entry: {text}}) => {
            if (/INVALID_/.test(text))
                this.faults.push(text);
        });
    }

    send(method, params) {
        return this.browser.send(method, params, this.sessionId);
    }

    async navigate(method, params) {
        const parsed = once(this.browser, `${this.sessionId} Page.domContentEventFired`);
        await this.send(method, params);
        await parsed;
    }

    reload() {
        return this.navigate("Page.reload");
    }

    close() {
        return this.browser.send("Target.closeTarget", {targetId: this.targetId});
    }

    resize(width, height, density = 1) {
        return this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: density, mobile: false});
    }

    async evaluate(expression) {
        const {result, exceptionDetails} =
            await this.send("Runtime.evaluate", {expression, awaitPromise: true, returnByValue: true});
        if (exceptionDetails)
            throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
        return result.value;
    }

    // Waits until the expression is true. Only the test's own time limit ends that.
    async until(expression) {
        while (!await this.evaluate(`Boolean(${expression})`))
            await new Promise((resolve) => setTimeout(resolve, 20));
    }

    // Waits for the next line of the console that starts so, and gives the rest of it.
    async expect(start) {
        for (;; this.#read++) {
            if (this.#read === this.lines.length)
                await once(this, "line");
            if (this.lines[this.#read].startsWith(start))
                return this.lines[this.#read++].slice(start.length).trim();
        }
    }

    // A letter, as a player types it.
    async press(key) {
        const event = {key, code: `Key${key.toUpperCase()}`, windowsVirtualKeyCode: key.toUpperCase().charCodeAt(0)};
        await this.send("Input.dispatchKeyEvent", {type: "keyDown", text: key, ...event});
        await this.send("Input.dispatchKeyEvent", {type: "keyUp", ...event});
    }

    async click(x, y) {
        await this.send("Input.dispatchMouseEvent", {type: "mouseMoved", x, y});
        for (const type of ["mousePressed", "mouseReleased"])
            await this.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
    }

    async screenshot() {
        return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
    }

    // What the player sees at a point of the page, as [red, green, blue].
    async colorAt(x, y) {
        const picture = (await this.screenshot()).toString("base64");
        return this.evaluate(`(async () => {
            const image = await createImageBitmap(await (await fetch("data:image/png;base64,${picture}")).blob());
            const context = new OffscreenCanvas(1, 1).getContext("2d"), scale = image.width / innerWidth;
            context.drawImage(image, -Math.floor(${x} * scale), -Math.floor(${y} * scale));
            return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
        })()`);
    }
}
