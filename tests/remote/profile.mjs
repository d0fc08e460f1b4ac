// `tecs run --profile`.
import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";
import {Project} from "./project.mjs";

const conf = "function love.conf(t) t.window.width, t.window.height, t.modules.audio = 160, 120, false end";
const ODD_NAME = "say \"é\"\\\n\ufffd";

// With the argument "many", each frame has some 1,850 slices, under 30 new names.
const inC = {"src/main.c": String.raw`
    #include <stdio.h>
    #include <stdlib.h>
    #include <tecs/tecs.h>
    static void idle(tecs_world *world, float dt) {}
    static void greet(tecs_world *world, float dt) { puts("playing"), fflush(stdout); }
    static void crash(tecs_world *world, float dt) { abort(); }
    static void churn(tecs_world *world, float dt)
    {
        for (int i = 0; i < 30; i++) {
            char name[32];
            snprintf(name, sizeof name, "%d.%d", (int)tecs_time(world)->frames, i);
            tecs_add_system(world, .name = name, .phase = TECS_LAST, .run = idle);
            for (int run = 0; run < 60; run++)
                tecs_run_system(world, name, 0);
            tecs_remove_system(world, name);
        }
    }
    static void game(tecs_world *world)
    {
        tecs_spawn(world, TECS(Transform2D), TECS(Rectangle, .width = 9, .height = 9));
        tecs_add_system(world, .name = "say \"é\"\\\n\xff", .phase = TECS_UPDATE, .run = idle);
        tecs_add_system(world, .name = "never", .phase = TECS_UPDATE, .run = idle, .run_if = tecs_after(1e6));
        const char *argument = tecs_argument(world, 1);
        if (argument && *argument == 'm')
            tecs_add_system(world, .phase = TECS_UPDATE, .run = churn);
        else if (argument)
            tecs_add_system(world, .phase = TECS_UPDATE, .run = crash);
        tecs_add_system(world, .phase = TECS_FIRST, .run = greet, .run_if = tecs_after(0));
    }
    TECS_MAIN(.game = game, .window = {.width = 160, .height = 120});`};

const inLua = {"conf.lua": conf, "main.lua": String.raw`
    local tecs, tecs2d = require("tecs"), require("tecs2d")
    local function idle() end
    love.run = tecs2d.run({ game = function(world)
        world:spawn(tecs.builtins.Transform2D(), tecs.gfx.Rectangle({ width = 9, height = 9 }))
        world:addSystem({ name = 'say "é"\\\n\255', phase = tecs.phases.Update, run = idle })
        world:addSystem({ name = "never", phase = tecs.phases.Update, run = idle, runIf = function() return false end })
        world:addSystem({ phase = tecs.phases.First, run = function() print("playing") io.stdout:flush() end })
    end })`};

// Gives the slices, each with the `path` of names that leads to it. The format asks that they nest.
function readSlices(file) {
    const text = new TextDecoder("utf-8", {fatal: true}).decode(fs.readFileSync(file));
    const slices = JSON.parse(text).traceEvents.filter(({ph}) => ph === "X"), open = [];
    for (const slice of slices) {
        const start = Math.round(slice.ts * 1000);
        slice.end = start + Math.round(slice.dur * 1000);
        while (open.length && open.at(-1).end <= start)
            open.pop();
        assert(slice.dur >= 0 && slice.end <= (open.at(-1)?.end ?? Infinity), slice.name);
        slice.path = open.length ? `${open.at(-1).path}/${slice.name}` : slice.name;
        open.push(slice);
    }
    return slices;
}

async function profile(project, ...words) {
    const {status, stderr} = await project.run(["run", "--profile", "../trace é.json", ...words]);
    assert.equal(status, 0, stderr);
    return readSlices(project.path("../trace é.json"));
}

const frameNumbers = (slices) => slices.filter(({cat}) => cat === "frame").map(({args}) => args.frame);

for (const [language, files] of Object.entries({C: inC, Lua: inLua}))
    test(`a game in ${language} has its frames, phases, systems and rendering`, async (context) => {
        const project = new Project(context, files), slices = await profile(project, "--headless", "--frames", "3");
        const count = (category, path) => slices.filter((slice) => slice.cat === category && path.test(slice.path)).length;
        assert.deepEqual(frameNumbers(slices), [1, 2, 3]);
        assert.equal(count("phase", /^StartupGroup$/), 1);
        assert.equal(slices.filter(({path}) => path === `frame/MainGroup/Update/${ODD_NAME}`).length, 3);
        assert.equal(count("system", /never/), 0);
        assert.equal(count("render", /^frame\/MainGroup\/RenderGroup\/Render\/.*\/update scene$/), 3);
        assert(count("render", /\/draw unlit$/) >= 3);

        const interrupted = project.start(["run", "--headless", "--profile", "../interrupted.json"]);
        await interrupted.expect(/playing/);
        await interrupted.stop("SIGINT");
        assert(readSlices(project.path("../interrupted.json")).some(({name}) => name === ODD_NAME));

        for (const [file, cause] of [["missing/trace.json", /No such file/], ["/dev/full", /No space/]]) {
            const {status, stderr} = await project.run(["run", "--headless", "--frames", "1", "--profile", file]);
            assert.equal(status, 1);
            assert(stderr.includes(file) && cause.test(stderr), stderr);
        }
    });

test("a crash leaves the profile, up to the system that crashed", async (context) => {
    const project = new Project(context, inC);
    const words = ["run", "--headless", "--profile", "../trace.json", "--", "crash"];
    assert.equal((await project.run(words, {shell: "ulimit -c 0; exec \"$@\""})).process.signalCode, "SIGABRT");
    assert.equal(readSlices(project.path("../trace.json")).at(-1).path, "frame/MainGroup/Update/crash");
});

test("a LÖVE game without the engine has its frames", async (context) => {
    const slices = await profile(new Project(context, {"conf.lua": conf, "main.lua": ""}), "--headless", "--frames", "2");
    assert.deepEqual(slices.map(({path}) => path), Array(2).fill(["frame", "frame/love.graphics.present"]).flat());
});

test("a long run keeps its last whole frames, and a package holds no profiler", async (context) => {
    const project = new Project(context, inC), slices = await profile(project, "--fast", "--frames", "300", "--", "many");
    const frames = frameNumbers(slices);
    assert(slices.length <= 2 ** 19 && slices.length > 2 ** 19 - 2000);
    assert.equal(slices[0].cat, "frame");
    assert(frames[0] > 1);
    assert.deepEqual([frames.at(-1), frames.length], [300, 301 - frames[0]]);
    assert(slices.some(({name}) => name === "(one name too many)"));

    const holdsProfiler = (folder) => fs.readFileSync(project.path(`${folder}/Zoë's game`)).includes("traceEvents");
    assert(holdsProfiler("build"));
    assert.equal((await project.run(["package"])).status, 0);
    assert(!holdsProfiler("build") && !holdsProfiler("dist/Zoë's game"));
    assert.equal((await project.run(["run", "--target", "web", "--profile", "trace.json"])).status, 2);
});
