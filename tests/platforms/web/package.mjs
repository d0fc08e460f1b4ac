// Plays the zip of a package in Chromium, as a player would on a site that sends no special headers.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {after, test} from "node:test";
import {Browser, serve} from "./browser.mjs";
import {copyTestGame, scratch, tecs} from "./projects.mjs";

const GREEN = [0, 255, 0], RED = [255, 0, 0], BLACK = [0, 0, 0];
const name = `<i>"é" & '@NAME@'`, site = path.join(scratch, "site");

const project = copyTestGame(name);
tecs("package", project, "--target", "web");
fs.mkdirSync(site);
execFileSync("cmake", ["-E", "tar", "x", path.join(project, "dist", `${name}-web.zip`)], {cwd: site});

const browser = new Browser();
after(() => browser.close());

// Each test has a server of its own, and so saves of its own.
async function visit(context, options = {}) {
    const url = options.url ?? (await serve(site, options.hold)).url;
    const tab = Object.assign(await browser.open(url, options), {url});
    context.after(async () => {
        await tab.close();
        assert.deepEqual(tab.faults, []);
    });
    return tab;
}

async function play(context, options) {
    const tab = await visit(context, options);
    await tab.until("state === 'playing'");
    return tab;
}

// Gives what the game says of its window, once it has obeyed the key and the frame is over.
async function command(tab, key) {
    await tab.press(key);
    const window = await tab.expect(`key ${key}`);
    await tab.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
    await tab.evaluate("saves.stored");
    return window;
}

async function message(tab) {
    await tab.until("!document.getElementById('message').hidden");
    return tab.evaluate("document.getElementById('message').innerText");
}

test("the zip holds the page and the licences", () => {
    assert.deepEqual(fs.readdirSync(site).sort(),
                     ["NOTICES.txt", "data-1.bin", "game.js", "game.wasm", "index.html", "page.js", "saves.js"]);
    const notices = fs.readFileSync(path.join(site, "NOTICES.txt"), "utf8");
    for (const work of ["Tecs", "Emscripten", "musl", "Sam Lantinga", "FreeType"])
        assert.ok(notices.includes(work), work);
});

test("a bar shows the loading, and names stay text", async (context) => {
    const {promise: released, resolve: release} = Promise.withResolvers();
    const tab = await visit(context, {hold: (file) => file === "data-1.bin" && released});
    await tab.until(`document.querySelector("progress").value === ${fs.statSync(path.join(site, "game.wasm")).size}`);
    assert.ok(await tab.evaluate("document.querySelector('progress').position < 1"));
    assert.deepEqual(await tab.evaluate("[document.title, document.querySelector('h1').innerText]"), [name, name]);
    release();
    await tab.until("state === 'playing'");
    assert.equal(await tab.evaluate("document.title"), "<b>Coins</b> & é");
    assert.equal(await tab.evaluate("document.querySelectorAll('i, b').length"), 0);
    assert.deepEqual(await tab.colorAt(5, 5), GREEN);
});

test("a save outlasts a reload of the page", async (context) => {
    const tab = await play(context);
    assert.equal(await tab.expect("started"), "0");
    for (const key of "ccsc")
        await command(tab, key);
    await tab.reload();
    assert.equal(await tab.expect("started"), "2");
    await command(tab, "i");
    assert.deepEqual(await tab.colorAt(160 + 30 + 5, 90 + 5), RED);
    assert.deepEqual(await tab.colorAt(160 + 60 + 5, 90 + 5), GREEN);
});

test("the game shuts down when the player leaves, and may save then", async (context) => {
    const tab = await play(context);
    assert.equal(await tab.expect("exits"), "none");
    await tab.reload();
    assert.equal(await tab.expect("exits"), "x");

    // The frame in which the game hears of a hidden tab runs at once, since the browser gives no more.
    await tab.evaluate(`Object.defineProperty(document, "hidden", {value: true});
                        Object.defineProperty(document, "visibilityState", {value: "hidden"});
                        document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
                        console.log("dispatched");`);
    assert.equal(await tab.expect("visible"), "0");
    await tab.expect("dispatched");
});

test("a save lasts even if the closing page's transaction does not", async (context) => {
    const tab = await play(context);
    await command(tab, "c");
    await tab.evaluate("IDBTransaction.prototype.commit = IDBTransaction.prototype.abort");
    for (const key of "snm")
        await command(tab, key);
    for (const exits of ["x", "xx"]) {
        await tab.reload();
        for (const [line, rest] of [["started", "1"], ["old/note", "none"], ["new/note", "kept"], ["exits", exits]])
            assert.equal(await tab.expect(line), rest);
        await tab.until("state === 'playing'");
    }
    assert.equal(await tab.evaluate("localStorage.length"), 0);
});

test("files stay moved and deleted, and a second tab loses none", async (context) => {
    const first = await play(context), second = await play(context, {url: first.url});
    for (const key of "nm")
        await command(first, key);
    for (const key of "cs")
        await command(second, key);
    const third = await play(context, {url: first.url});
    for (const [line, rest] of [["started", "1"], ["old/note", "none"], ["new/note", "kept"], ["spare", "none"]])
        assert.equal(await third.expect(line), rest);
});

test("the player is told when the browser stores nothing", async (context) => {
    const tab = await play(context, {script: "indexedDB.open = () => { throw new Error('denied'); };"});
    assert.ok(await tab.evaluate("document.getElementById('warning').hidden"));
    await command(tab, "s");
    assert.match(await tab.evaluate("document.getElementById('warning').innerText"), /could not store/);
    assert.ok(!await tab.evaluate("document.getElementById('warning').hidden"));
});

test("the canvas fills the page, in the display's own pixels", async (context) => {
    const tab = await play(context, {density: 2});
    assert.equal(await command(tab, "i"), "320 180 2");
    await tab.resize(240, 300, 2);
    assert.equal(await tab.expect("size"), "240 300");
    await command(tab, "w");
    assert.equal(await command(tab, "i"), "240 300 2");
    assert.deepEqual(await tab.evaluate("[canvas.width, canvas.height]"), [480, 600]);
    assert.deepEqual(await tab.colorAt(238, 298), GREEN);
});

test("a game of fixed size is scaled to fit", async (context) => {
    const tab = await play(context, {width: 400, height: 300, script: "tecsOptions = {environment: {FIXED_SIZE: '1'}};"});
    assert.equal(await command(tab, "i"), "200 100 1");
    assert.deepEqual([await tab.colorAt(2, 45), await tab.colorAt(2, 55), await tab.colorAt(398, 245)], [BLACK, GREEN, GREEN]);
    await tab.click(100, 150);
    assert.equal(await tab.expect("click"), "50 50");
});

test("the mouse, a finger and a gamepad reach the game", async (context) => {
    const tab = await play(context, {density: 2, script: "pads = []; navigator.getGamepads = () => pads;"});
    await tab.click(30, 40);
    assert.equal(await tab.expect("click"), "30 40");
    await tab.send("Input.dispatchTouchEvent", {type: "touchStart", touchPoints: [{x: 200, y: 100}]});
    await tab.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
    assert.equal(await tab.expect("touch"), "200 100");

    await tab.evaluate(`pads[0] = {id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0],
                                   buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
                        dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: pads[0]}));`);
    await command(tab, "i");
    await tab.evaluate("pads[0].buttons[3] = {pressed: true, value: 1}; pads[0].timestamp++;");
    assert.equal(await tab.expect("gamepad"), "y");
});

test("keys reach a game inside another page after a click", async (context) => {
    fs.writeFileSync(path.join(scratch, "host.html"), `<body style="margin: 0"><input autofocus><br>
        <iframe src="${(await serve(site)).url}" width="200" height="100"></iframe>`);
    const tab = await visit(context, {url: `${(await serve(scratch)).url}host.html`});
    await tab.expect("exits");
    await tab.evaluate("document.querySelector('input').focus()");
    await tab.click(100, 80);
    await tab.press("c");
    assert.equal(await tab.expect("coins"), "1");
});

test("sound starts with the first click", async (context) => {
    const tab = await play(context);
    assert.equal(await tab.evaluate("game.SDL2.audioContext.state"), "suspended");
    await tab.evaluate(`analyser = game.SDL2.audioContext.createAnalyser();
                        game.SDL2.audio.scriptProcessorNode.connect(analyser);
                        samples = new Float32Array(1024);`);
    await tab.click(10, 10);
    await tab.until("(analyser.getFloatTimeDomainData(samples), samples.some((sample) => sample > 0.05))");
});

test("the game goes on after its context was lost", async (context) => {
    const tab = await play(context);
    await command(tab, "c");
    await tab.evaluate("(loser = game.ctx.getExtension('WEBGL_lose_context')).loseContext()");
    assert.match(await message(tab), /Waiting for the graphics device/);
    await tab.evaluate("loser.restoreContext()");
    await tab.until("document.getElementById('cover').hidden");
    await command(tab, "c");
    assert.deepEqual([await tab.colorAt(165, 95), await tab.colorAt(195, 95), await tab.colorAt(5, 5)], [RED, RED, GREEN]);
});

test("the page says how the game has ended", async (context) => {
    const tab = await play(context);
    for (const [key, said] of [["q", /^The game has ended/], ["e", /error.\nit went wrong/], ["t", /crashed/]]) {
        await tab.until("state === 'playing'");
        await tab.press(key);
        assert.match(await message(tab), said);
        await tab.reload();
    }
});

test("the page says what a browser lacks, and what a server does", async (context) => {
    const old = await visit(context, {script: "HTMLCanvasElement.prototype.getContext = () => null;"});
    assert.match(await message(old), /needs WebGL2/);
    const local = await visit(context, {url: `file://${site}/index.html`});
    assert.match(await message(local), /must come from a web server/);

    const partial = path.join(scratch, "partial");
    fs.cpSync(site, partial, {recursive: true});
    fs.truncateSync(path.join(partial, "data-1.bin"), 10);
    assert.match(await message(await visit(context, {url: (await serve(partial)).url})), /could not be loaded.\ndata-1.bin/);
});
