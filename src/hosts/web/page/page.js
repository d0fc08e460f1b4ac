// The page around a game: it loads the game's files, runs its frames, and tells the player what goes wrong.
// ../main.c is the other side. `tecs run` and the tests steer the page through `tecsOptions`, which a package lacks.
"use strict";

const options = {
    environment: {},
    arguments: [],
    prepare() {}, // gets the file system before the game starts
    print: (line) => console.log(line),
    printError: (line) => console.warn(line),
    ended() {}, // gets the exit code and the file system, if there is one by then
    ...globalThis.tecsOptions,
};

const about = document.body.dataset;
const element = (id) => document.getElementById(id);
const canvas = element("canvas");

let game; // Emscripten's module
let saves;
let state = "loading"; // then "starting", "playing" and "ended"
let lastError = "";
let contextLost = false;

// ---- What the player is told ----

function cover(message, {canPlayAgain = false} = {}) {
    element("message").textContent = message;
    element("message").hidden = element("cover").hidden = false;
    element("progress").hidden = true;
    element("again").hidden = !canPlayAgain;
}

function warnOfLostSave(error) {
    options.printError(`the browser did not store the save: ${error}`);
    element("warning").textContent = "This browser could not store the saved game, so it lasts only while this page is open.";
    element("warning").hidden = false;
}

async function end(code, message, {canPlayAgain = true} = {}) {
    if (state === "ended")
        return;
    state = "ended";
    game?.SDL2?.audio?.scriptProcessorNode?.disconnect(); // after a crash, it would go on calling the mixer
    saves?.flush();
    await saves?.stored;
    cover(message, {canPlayAgain});
    options.ended(code, game?.FS);
}

function exit(code) {
    end(code, code ? `The game has stopped after an error.\n${lastError}` : "The game has ended.");
}

function refuse(message) {
    options.printError(message);
    end(1, message, {canPlayAgain: false});
}

// C's exit() and a crash both come as exceptions.
function stopAfter(error) {
    if (error?.name === "ExitStatus") {
        exit(error.status);
    } else {
        options.printError(error?.stack ?? String(error));
        end(1, `The game has crashed.\n${error}`);
    }
}

// ---- Loading ----

function findLack() {
    if (location.protocol === "file:")
        return "This game must come from a web server, and not from a file. Upload it, or try `tecs run --target web`.";
    if (typeof WebAssembly !== "object")
        return "This game needs WebAssembly, which this browser lacks or has switched off.";
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl)
        return "This game needs WebGL2, which this browser lacks or has switched off.";
    const drawsFloats = gl.getExtension("EXT_color_buffer_float");
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return drawsFloats ? null : "This game needs WebGL2 with EXT_color_buffer_float, which this device lacks.";
}

// The sizes are known beforehand, since a server that compresses does not tell them.
async function download(name, bytes) {
    const response = await fetch(`${name}?${about.version}`);
    if (!response.ok)
        throw new Error(`${name}: the server answers ${response.status}`);
    const reader = response.body.getReader();
    let size = 0;
    for (let chunk; (chunk = (await reader.read()).value) && (size += chunk.length) <= bytes.length;) {
        bytes.set(chunk, size - chunk.length);
        element("progress").value += chunk.length;
    }
    if (size !== bytes.length)
        throw new Error(`${name}: is not of the size that this page expects`);
}

function loadScript(name) {
    return new Promise((resolve, reject) => {
        const onerror = () => reject(new Error(`${name}: cannot be fetched`));
        const src = `${name}?${about.version}`;
        document.head.append(Object.assign(document.createElement("script"), {src, onload: resolve, onerror}));
    });
}

async function downloadAll() {
    const pieceSizes = about.pieceSizes.split(" ").filter(Boolean).map(Number);
    const code = new Uint8Array(Number(about.codeSize));
    const data = new Uint8Array(pieceSizes.reduce((sum, size) => sum + size, 0));
    element("progress").max = code.length + data.length;
    let end = 0;
    const pieces = pieceSizes.map((size, index) => download(`data-${index + 1}.bin`, data.subarray(end, end += size)));
    await Promise.all([loadScript("game.js"), download("game.wasm", code), ...pieces]);
    return {code, data};
}

// Each file is its path, a zero, its size in four bytes, and its contents.
function unpack(FS, folder, data) {
    const numbers = new DataView(data.buffer), decoder = new TextDecoder();
    FS.mkdirTree(folder);
    for (let at = 0; at < data.length;) {
        const zero = data.indexOf(0, at), start = zero + 5;
        const path = `${folder}/${decoder.decode(data.subarray(at, zero))}`;
        at = start + numbers.getUint32(zero + 1, true);
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, data.subarray(start, at), {canOwn: true});
    }
}

async function load() {
    const {code, data} = await downloadAll();
    game = await createGame({
        canvas,
        page,
        wasmBinary: code,
        thisProgram: `/game/${about.name}`,
        print: options.print,
        printErr: (line) => options.printError(lastError = line),
        stdin: () => null,
        preRun: [(module) => Object.assign(module.ENV, options.environment)],
    });
    unpack(game.FS, "/game", data);
    game.FS.chdir("/game");
    await options.prepare(game.FS);
}

// ---- Playing ----

// An urgent frame runs even if it is not due yet.
function runFrame(urgent) {
    if (state !== "playing" || contextLost || game.ctx.isContextLost())
        return;
    try {
        if (!game._tecs_web_frame(urgent))
            exit(game._tecs_web_close());
        saves.flush();
    } catch (error) {
        stopAfter(error);
    }
}

function animate() {
    runFrame(false);
    if (state === "playing")
        requestAnimationFrame(animate);
}

// What ../main.c calls.
const page = {
    async play(identity) {
        state = "starting";
        saves = await SaveFolder.open(game.FS, `/libsdl/${identity}`, `tecs:${identity}`, warnOfLostSave);
        try {
            if (!game._tecs_web_open())
                return exit(1);
        } catch (error) {
            return stopAfter(error);
        }
        state = "playing";
        element("cover").hidden = true;
        canvas.focus();
        animate();
    },

    keepShape(width, height) {
        canvas.style.setProperty("--shape", width / height);
        canvas.className = "shaped";
    },

    fill: () => dispatchEvent(new Event("resize")), // SDL measures the canvas again

    hasSound: () => game.SDL2?.audioContext?.state === "running",
};

// A browser takes the GPU away when it runs short of memory, or the driver restarts. The game waits meanwhile.
function surviveContextLoss() {
    canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // asks for it back
        contextLost = true;
        if (state === "playing")
            cover("Waiting for the graphics device.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
        contextLost = false;
        if (state !== "playing")
            return;
        for (const name of game.ctx.getSupportedExtensions().filter((each) => each.includes("float")))
            game.ctx.getExtension(name);
        game._tecs_web_forget_gpu_objects();
        element("cover").hidden = true;
    });
}

// A hidden tab gets no frames, and a closing one no warning. One more frame lets the game hear of it, and save.
function hearOfLeaving() {
    addEventListener("visibilitychange", () => document.hidden && runFrame(true)); // after SDL's own listener
    addEventListener("pageshow", (event) => event.persisted && location.reload()); // "Back", to a game that has quit
    addEventListener("pagehide", () => {
        options.ended = () => {}; // the player may only be reloading the page
        if (state === "playing")
            game._tecs_web_ask_to_quit();
        runFrame(true);
        saves?.leaveNotes();
    });
}

function listenToPlayer() {
    // Sound may start only in answer to one of these. That fails if the same key ends the game.
    for (const type of ["pointerup", "mousedown", "touchend", "keydown"])
        addEventListener(type, () => state === "playing" && game.SDL2?.audioContext?.resume().catch(() => {}), true);
    // SDL cancels the click that would give the keys to a page inside another.
    canvas.addEventListener("pointerdown", () => canvas.focus());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    element("again").onclick = () => location.reload();
    element("warning").onclick = () => element("warning").hidden = true;
}

async function main() {
    listenToPlayer();
    const lack = findLack();
    if (lack)
        return refuse(lack);
    try {
        await load();
    } catch (error) {
        return refuse(`The game could not be loaded.\n${error.message}`);
    }
    surviveContextLoss();
    hearOfLeaving();
    try {
        const code = game.callMain([...options.arguments]);
        if (state === "loading") // main has returned without asking for frames
            exit(code);
    } catch (error) {
        stopAfter(error);
    }
}

main();
