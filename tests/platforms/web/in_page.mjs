// Runs a test program that needs WebGL in Chromium, and ends with its exit code.
// usage: node in_page.mjs [--least] PROGRAM.js
// With --least, the browser offers only what WebGL2 promises: four draw buffers, and no blending of 32-bit floats.
import path from "node:path";
import {Browser, serve} from "./browser.mjs";

const program = process.argv.at(-1);

function offerTheLeast() {
    const gl = WebGL2RenderingContext.prototype, {getParameter, getExtension, getSupportedExtensions} = gl;
    gl.getParameter = function (name) {
        return name === this.MAX_DRAW_BUFFERS || name === this.MAX_COLOR_ATTACHMENTS ? 4 : getParameter.call(this, name);
    };
    gl.getSupportedExtensions = function () {
        return getSupportedExtensions.call(this).filter((name) => name === "EXT_color_buffer_float");
    };
    gl.getExtension = function (name) {
        return name === "EXT_color_buffer_float" ? getExtension.call(this, name) : null;
    };
}

async function run(src) {
    await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), {src, onload, onerror})));
    const wasmBinary = await (await fetch(src.replace(/js$/, "wasm"))).arrayBuffer();
    const module = await createGame({wasmBinary, print: console.log, printErr: console.log});
    module.FS.chdir("/tmp");
    return module.callMain([]);
}

const server = await serve(path.dirname(program)), browser = new Browser();
try {
    const tab = await browser.open(`${server.url}blank.html`, {script: process.argv.includes("--least") ? `(${offerTheLeast})()` : ""});
    tab.on("line", console.log);
    const code = await tab.evaluate(`(${run})(${JSON.stringify(path.basename(program))})`);
    tab.faults.forEach((fault) => console.log(fault));
    process.exitCode = code || tab.faults.length ? 1 : 0;
} finally {
    await browser.close();
}
