// The last step of docs/tutorial.md: its commands for the web, in the project that the steps before it have made.
import assert from "node:assert/strict";
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import path from "node:path";
import {after, test} from "node:test";
import {Browser, serve} from "./browser.mjs";
import {scratch, source} from "./projects.mjs";

const garden = path.join(scratch, "garden");
execFileSync("luajit", ["-joff", "-e", "package.path = './?.lua;../dev/?.lua'", "tutorial.lua", process.env.TECS, "in C"],
             {cwd: path.join(source, "tests/docs"), env: {...process.env, SOURCE: source, KEEP: garden}, stdio: "inherit"});

const page = fs.readFileSync(path.join(source, "docs/tutorial.md"), "utf8");
const commands = page.match(/^tecs .*--target web.*/gm).map((line) => line.split(" ").slice(1));
assert.equal(commands.length, 3, "each of the tutorial's commands for the web needs a test here");
const [play, replay, pack] = commands;

const inGarden = {cwd: garden, env: {...process.env, BROWSER: "true", XDG_DATA_HOME: path.join(scratch, ".data")}};
const browser = new Browser();
after(() => browser.close());

// Gives the running command, whose `output` grows, and whose `ended` resolves to its exit status.
function start(words) {
    const command = Object.assign(spawn(process.env.TECS, words, inGarden), {output: ""});
    for (const stream of [command.stdout, command.stderr])
        stream.setEncoding("utf8").on("data", (text) => command.output += text);
    return Object.assign(command, {ended: once(command, "close").then(([status]) => status)});
}

async function finish(command) {
    assert.equal(await command.ended, 0, command.output);
    assert.doesNotMatch(command.output, /departs|warning|error/);
}

// The hero is in the middle. Its lantern lights the ground beside it, and the corners lie in the night.
async function playBriefly(url) {
    const tab = await browser.open(url);
    await tab.until("state === 'playing'");
    const brightness = async (x, y) => Math.max(...await tab.colorAt(x, y));
    while (await brightness(160, 110) < 2 * await brightness(310, 170) + 20)
        continue;
    await tab.send("Input.dispatchKeyEvent", {type: "keyDown", key: "Escape", code: "Escape", windowsVirtualKeyCode: 27});
    await tab.until("state !== 'playing'");
    assert.deepEqual(tab.faults, []);
}

test("the game runs in the browser until Escape", async (context) => {
    const command = start(play);
    context.after(() => command.kill());
    while (!/http:\S+ /.test(command.output))
        await Promise.race([once(command.stderr, "data"), once(command, "close").then(() => assert.fail(command.output))]);
    await playBriefly(command.output.match(/http:\S+/)[0]);
    await finish(command);
});

test("the run that was kept on Linux ends in the same picture", async () => {
    await finish(start(replay));
    execFileSync(process.env.SAME_PICTURE, [".runs/web.png", ".runs/end.png", "2", "1500"], {cwd: garden, stdio: "inherit"});
});

test("the package plays from a plain server", async () => {
    await finish(start(pack));
    assert.ok(fs.existsSync(path.join(garden, "dist/garden-web.zip")));
    await playBriefly((await serve(path.join(garden, "dist/garden-web"))).url);
});
