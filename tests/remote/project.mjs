// A project in a temporary folder, and the command that $TECS names running in it.
import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import {setTimeout as sleep} from "node:timers/promises";
import {fileURLToPath} from "node:url";

export const here = path.dirname(fileURLToPath(import.meta.url));
export const source = path.resolve(here, "../..");
export const PATIENCE = 120; // seconds; reached only when a test fails

const LSAN_OPTIONS = `intercept_tls_get_addr=0:print_suppressions=0:suppressions='${source}/tests/command/leaks.supp'`;

export async function until(condition, describe = () => condition.toString()) {
    for (const deadline = Date.now() + PATIENCE * 1000; !await condition(); await sleep(10))
        assert(Date.now() < deadline, `waited in vain for ${describe()}`);
}

// A running command, with what it has printed so far.
class Command {
    stdout = "";
    stderr = "";
    #read = 0;

    constructor(program, words, options) {
        this.process = spawn(program, words, options);
        this.process.stdin.on("error", () => {}); // it may refuse the input before it has read all
        for (const stream of ["stdout", "stderr"])
            this.process[stream].setEncoding("utf8").on("data", (text) => this[stream] += text);
        this.ended = once(this.process, "close").then(([status]) => Object.assign(this, {status}));
    }

    // Waits for a match in standard output, after the last one.
    async expect(pattern) {
        let found;
        await until(() => (found = this.stdout.slice(this.#read).match(pattern)),
                    () => `${pattern} in:\n${this.stdout}${this.stderr}`);
        this.#read += found.index + found[0].length;
        return found;
    }

    stop(signal = "SIGTERM") {
        this.process.kill(signal);
        return this.ended;
    }
}

export class Project {
    #commands = [];

    // All is cleared away when the test `context` ends.
    constructor(context, files = {"main.lua": ""}) {
        this.top = fs.mkdtempSync(path.join(os.tmpdir(), "tecs-"));
        this.folder = path.join(this.top, "Zoë's game");
        this.environment = {...process.env, XDG_DATA_HOME: this.top, LP_NUM_THREADS: "0", LSAN_OPTIONS};
        for (const [name, text] of Object.entries(files))
            this.save(name, text);
        context.after(() => this.#close());
    }

    async #close() {
        const ended = await Promise.all(this.#commands.map((command) => command.stop()));
        fs.rmSync(this.top, {recursive: true, force: true});
        for (const {stderr} of ended)
            assert.doesNotMatch(stderr, /Sanitizer|runtime error:/);
    }

    path(name) {
        return path.join(this.folder, name);
    }

    // Renames a draft, so that a slow machine cannot make two saves of it.
    save(name, text) {
        fs.mkdirSync(path.dirname(this.path(name)), {recursive: true});
        fs.writeFileSync(this.path(".draft"), text);
        fs.renameSync(this.path(".draft"), this.path(name));
    }

    // `shell` is a command for the shell, in which "$@" is `tecs` with its words.
    start(words, {shell = "exec \"$@\"", cwd = this.folder} = {}) {
        const command = new Command("sh", ["-c", shell, "sh", process.env.TECS, ...words], {cwd, env: this.environment});
        this.#commands.push(command);
        return command;
    }

    run(words, {input = "", ...options} = {}) {
        const command = this.start(words, options);
        command.process.stdin.end(input);
        return command.ended;
    }

    // Gives the command, with the inspector's `address`. The game is fake_game.mjs unless `isReal`.
    async dev({isReal = false, ...options} = {}) {
        const love = isReal ? [] : ["--love", path.join(here, "fake_game.mjs")];
        const command = this.start(["dev", "--headless", ...love], options);
        const address = (await command.expect(/^inspector: (\S+)\n/m))[1];
        const ask = async (request, wait = PATIENCE) =>
            JSON.parse((await send(`${address}request?wait=${wait}`, {body: JSON.stringify(request)})).body);
        return Object.assign(command, {address, ask});
    }

    // The answer to a request that must succeed.
    async inspect(...words) {
        const {status, stdout, stderr} = await this.run(["inspect", `--wait=${PATIENCE}`, ...words]);
        assert.equal(status, 0, stderr);
        assert.match(stdout, /^[^\n]+\n$/);
        return JSON.parse(stdout);
    }
}

// Unlike fetch, this sends any header, and leaves a `path` as it is.
export async function send(address, {body, ...options} = {}) {
    const request = http.request(address, {method: body === undefined ? "GET" : "POST", agent: false, ...options});
    const [response] = await once(request.end(body), "response");
    request.on("error", () => {}); // a server that refuses a request may not read the rest of it
    const pieces = [];
    for await (const piece of response)
        pieces.push(piece);
    return {status: response.statusCode, headers: response.headers, body: Buffer.concat(pieces)};
}
