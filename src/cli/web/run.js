// What `tecs run` adds to a game's page: it hands the game its options, and sends back what the game prints and writes.
// play.c puts `run` before this: the environment, and the game's arguments.

// A request waits for its answer, so lines keep their order, and get out while a headless game holds the page.
function post(path, body) {
    const request = new XMLHttpRequest();
    request.open("POST", path, false);
    try {
        request.send(body);
    } catch {
        // The command has ended, or the page is closing.
    }
}

const sentSizes = {};

function sendFile(FS, variable) {
    const path = run.environment[variable];
    if (path && FS?.analyzePath(path).exists && FS.stat(path).size !== sentSizes[variable]) {
        sentSizes[variable] = FS.stat(path).size;
        post(variable, FS.readFile(path));
    }
}

globalThis.tecsOptions = {
    ...run,
    print: (line) => post("out", `${line}\n`),
    printError: (line) => post("error", `${line}\n`),

    async prepare(FS) {
        FS.mkdirTree("/run");
        if (run.environment.TECS_REPLAY) {
            const response = await fetch("TECS_REPLAY");
            FS.writeFile(run.environment.TECS_REPLAY, new Uint8Array(await response.arrayBuffer()));
        }
        setInterval(() => sendFile(FS, "TECS_RECORD"), 1000); // a closing page can send nothing
    },

    ended(code, FS) {
        sendFile(FS, "TECS_RECORD");
        sendFile(FS, "TECS_SCREENSHOT");
        post("ended", String(code));
    },
};
