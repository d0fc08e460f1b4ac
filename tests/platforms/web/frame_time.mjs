// Times frames of Glimmer's recorded run in Chromium, at 1280x720. It is no test, so it asserts nothing.
// usage: node frame_time.mjs GLIMMER_PACKAGE_FOLDER
import fs from "node:fs";
import {Browser, serve} from "./browser.mjs";

const recording = fs.readFileSync(new URL("../../glimmer/win.rec", import.meta.url)).toString("base64");
const script = `tecsOptions = {
    environment: {TECS_REPLAY: "/recording"},
    prepare: (FS) => FS.writeFile("/recording", Uint8Array.from(atob("${recording}"), (character) => character.charCodeAt(0))),
};`;

// Runs in the page. Reading a pixel waits until the frame is drawn.
function timeFrames() {
    const WARM_UP = 60, COUNT = 60, gl = game.ctx, calls = [], whole = [];
    for (let frame = 0; frame < WARM_UP + COUNT; frame++) {
        const start = performance.now();
        runFrame(true);
        calls.push(performance.now() - start);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        whole.push(performance.now() - start);
    }
    const median = (times) => times.slice(WARM_UP).sort((a, b) => a - b)[COUNT / 2].toFixed(1);
    return `a frame takes ${median(calls)} ms in the game and its calls of WebGL, and ${median(whole)} ms until it is drawn`;
}

const browser = new Browser();
try {
    const tab = await browser.open((await serve(process.argv[2])).url, {width: 1280, height: 720, script});
    await tab.until("state === 'playing'");
    console.log(await tab.evaluate(`(${timeFrames})()`));
} finally {
    await browser.close();
}
