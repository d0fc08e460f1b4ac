// `tecs run` and `tecs package` with --target web.
import assert from "node:assert/strict";
import {spawn, spawnSync} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import {test} from "node:test";
import {Browser} from "./browser.mjs";
import {attempt, copyTestGame, scratch, tecs} from "./projects.mjs";

const game = copyTestGame("game"), headless = ["run", game, "--target", "web", "--headless"];

function statusOf(url, headers = {}) {
    return new Promise((resolve) => http.get(url, {headers, agent: false}, (response) => resolve(response.resume().statusCode)));
}

test("the template zips to under 2.5 MB, and to the same bytes again", () => {
    tecs("new", "fresh");
    const zip = path.join(scratch, "fresh/dist/fresh-web.zip");
    assert.doesNotMatch(tecs("package", "fresh", "--target", "web"), /warning|INFO/);
    const first = fs.readFileSync(zip);
    console.log(`the template's zip has ${first.length} bytes`);
    assert.ok(first.length < 2500000);
    for (const folder of ["build", "dist"])
        fs.rmSync(path.join(scratch, "fresh", folder), {recursive: true});
    tecs("package", "fresh", "--target", "web");
    assert.ok(first.equals(fs.readFileSync(zip)));
});

test("a Lua game is refused, and a missing SDK is explained", () => {
    tecs("new", "moon", "--lang", "lua");
    assert.deepEqual(attempt(["package", "moon", "--target", "web"]),
                     {status: 1, output: "moon: is a Lua game, and --target web takes only games in C\n"});

    const bare = path.join(scratch, "bare/bin/tecs");
    fs.cpSync(process.env.TECS, bare);
    assert.match(spawnSync(bare, ["run", game, "--target", "web"], {encoding: "utf8"}).stderr, /make sdk TARGET=web/);
});

test("a material that WebGL2 would refuse stops the package", () => {
    const project = copyTestGame("shady");
    fs.writeFileSync(path.join(project, "assets/dim.glsl"), "void material(inout Surface s) {\n    s.color.r *= 2;\n}\n");
    const {status, output} = attempt(["package", project, "--target", "web"]);
    assert.equal(status, 1);
    assert.match(output, /assets\/dim.glsl:2: .*GLSL ES/s);
});

test("a headless run takes arguments, and its recording replays on Linux", () => {
    const odd = `</script> "é" \\`;
    assert.ok(tecs(...headless, "--frames", "5", "--record", "web.rec", "--", odd).includes(`argument ${odd}\n`));
    assert.doesNotMatch(tecs("run", game, "--fast", "--replay", "web.rec"), /departs/);
});

test("a run's failures are the command's", () => {
    const missing = attempt([...headless, "--replay", "none.rec"]);
    assert.equal(missing.status, 1);
    assert.match(missing.output, /none.rec: No such file/);
    const unwritable = attempt([...headless, "--frames", "1", "--screenshot", "no/such/folder.png"]);
    assert.equal(unwritable.status, 1);
    assert.match(unwritable.output, /folder.png: No such file/);
    const broken = attempt([...headless, "--frames", "1"], {TECS_CHROMIUM: "false"});
    assert.equal(broken.status, 1);
    assert.match(broken.output, /Chromium ended before the game did/);
});

test("a run serves only its own page, through a reload, until the game ends", async (context) => {
    const run = spawn(process.env.TECS, ["run", game, "--target", "web"], {env: {...process.env, BROWSER: "true"}});
    const browser = new Browser(), ended = once(run, "close");
    context.after(() => (run.kill(), browser.close()));
    let output = "";
    for (const stream of [run.stdout, run.stderr])
        stream.setEncoding("utf8").on("data", (text) => output += text);
    while (!/http:\S+ /.test(output))
        await once(run.stderr, "data");
    const url = output.match(/http:\S+/)[0];

    assert.equal(await statusOf(url), 200);
    assert.equal(await statusOf(new URL("/index.html", url)), 403);
    assert.equal(await statusOf(url, {host: "example.test"}), 403);
    assert.equal(await statusOf(url, {origin: "http://example.test"}), 403);
    assert.equal(await statusOf(`${url}.tecs-manifest`), 404);

    const tab = await browser.open(url);
    await tab.until("state === 'playing'");
    await tab.reload();
    await tab.until("state === 'playing'");
    await tab.press("e");
    assert.equal((await ended)[0], 3);
    assert.match(output, /exits x\n/);
    assert.match(output, /it went wrong\n/);
});
