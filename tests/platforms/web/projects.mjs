// Copies of projects in a temporary folder, and the command to build them with, which $TECS names.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const source = path.resolve(import.meta.dirname, "../../..");
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tecs-"));
process.on("exit", () => fs.rmSync(scratch, {recursive: true, force: true}));

// `from` counts from the top of the sources.
export function copy(from, name = path.basename(from)) {
    const project = path.join(scratch, name);
    const filter = (file) => !["build", "dist"].includes(path.basename(file));
    fs.cpSync(path.join(source, from), project, {recursive: true, dereference: true, filter});
    return project;
}

// Gives the exit status, and all that the command has printed.
export function attempt(words, environment = {}) {
    const env = {...process.env, XDG_DATA_HOME: path.join(scratch, ".data"), ...environment};
    const {status, stdout, stderr} = spawnSync(process.env.TECS, words, {cwd: scratch, env, encoding: "utf8"});
    return {status, output: stdout + stderr};
}

export function tecs(...words) {
    const {status, output} = attempt(words);
    assert.equal(status, 0, output);
    return output;
}

// The game in game/, with a sound whose name a URL would not take as it is.
export function copyTestGame(name) {
    const project = copy("tests/platforms/web/game", name);
    fs.cpSync(path.join(source, "tests/native/tone.ogg"), path.join(project, "assets/tone é #1.ogg"));
    return project;
}
