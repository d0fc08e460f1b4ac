// The examples look in Chromium as they do on Linux, in tests/examples/pictures.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {test} from "node:test";
import {copy, scratch, source, tecs} from "./projects.mjs";

// Chromium draws with SwiftShader, which rounds and fills edges a little unlike llvmpipe.
// Glimmer's minimap shrinks its tiles, and there the two often choose neighbouring texels.
const TOLERANCE = "2", STRAY_PIXELS_PER_MILLION = {usual: "1500", glimmer: "4000"};

function check(folder, reference, ...options) {
    const picture = path.join(scratch, `${reference}.png`);
    const output = tecs("run", copy(`examples/${folder}`), "--target", "web", "--fast", "--screenshot", picture, ...options);
    assert.doesNotMatch(output, /departs|warning/);
    const expected = path.join(source, `tests/examples/pictures/${reference}.png`);
    const strays = STRAY_PIXELS_PER_MILLION[reference] ?? STRAY_PIXELS_PER_MILLION.usual;
    const {status, stdout} = spawnSync(process.env.SAME_PICTURE, [picture, expected, TOLERANCE, strays]);
    assert.equal(status, 0, String(stdout));
}

test("the town", () => check("demo", "town", "--frames", "30"));

test("Glimmer, in the middle of its recorded run", () => {
    check("glimmer", "glimmer", "--frames", "1500", "--replay", path.join(source, "tests/glimmer/win.rec"));
});

test("a material", () => check("ideas/material", "material", "--frames", "21"));

// Glimmer draws random numbers, uses sines and has rigid bodies. A replay says where its hashes depart from the recording's.
test("Glimmer is won by a recording from Linux, which keeps its hashes in Chromium", () => {
    const recording = path.join(scratch, "linux.rec");
    tecs("run", path.join(scratch, "glimmer"), "--fast", "--replay", path.join(source, "tests/glimmer/win.rec"), "--record", recording);
    assert.ok(fs.readFileSync(recording).includes("Transform2D"), "the recording has no hashes");
    check("glimmer", "glimmer_won", "--replay", recording);
});
