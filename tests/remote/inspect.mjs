// `tecs inspect`: its words, its output and its exit status.
import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";
import {Project, source} from "./project.mjs";

test("words become the request's JSON", async (context) => {
    const project = new Project(context);
    await project.dev();
    for (const [words, request] of [
        [["get", "12"], {entity: 12}],
        [["get", "12", "Name,Tint"], {entity: 12, types: ["Name", "Tint"]}],
        [["query", "roots", "with=A", "limit=5", "search=12"], {roots: true, with: ["A"], limit: 5, search: "12"}],
        [["query", "without=[\"a,b\"]", "search=a=\"é\"\n"], {without: ["a,b"], search: "a=\"é\"\n"}],
        [["step", "-5"], {frames: -5}],
        [["save_recording", "bug.rec"], {path: `${fs.realpathSync(project.folder)}/bug.rec`}],
        [["switch", "Update#1", "off"], {system: "Update#1", enabled: false}],
        [["set", "7", "At.x=1.5", "Name.value=Zoë", "At.y=-2", "Boss={}", "resources.Score.best.0=\"3\""], {
            entity: 7,
            components: {At: {x: 1.5, y: -2}, Name: {value: "Zoë"}, Boss: {}},
            resources: {Score: {best: {0: "3"}}},
        }],
        [["spawn", "{\"Tint\": {\"r\": 0}}", "Tint.g=1"], {components: {Tint: {r: 0, g: 1}}}],
    ])
        assert.deepEqual(await project.inspect(...words), {echo: {request: words[0], ...request}});

    const json = " {\"request\":\r\n \"stats\"}\r\n", expected = "{\"echo\":{\"request\":\"stats\"}}\n";
    assert.equal((await project.run(["inspect", json])).stdout, expected);
    assert.equal((await project.run(["inspect", "-"], {input: "\ufeff" + json})).stdout, expected);
    assert.equal((await project.run(["inspect", "Zoë's game", "stats"], {cwd: project.top})).stdout, expected);
});

test("wrong usage exits with 2, and asks nothing", async (context) => {
    const project = new Project(context), dev = await project.dev();
    for (const [words, complaint, input] of [
        [[], /a request is needed/],
        [["stat"], /"stat" is neither a request nor a folder/],
        [["get"], /`entity` is needed/],
        [["get", "hero"], /`entity` must be an entity's id/],
        [["stats", "1"], /unexpected argument "1"/],
        [["query", "limt=1"], /there is no argument `limt`/],
        [["query", "limit=1", "limit=2"], /`limit` is given twice/],
        [["set", "1", "A.x=1", "A.x.y=2"], /`x` is given twice/],
        [["set", "1", "A={x: 1}"], /not valid JSON/],
        [["stats", "--wait", "soon"], /`wait` is in seconds/],
        [["stats", "--wait"], /--wait needs a value/],
        [["stats", "--loud"], /unknown option --loud/],
        [["stats", "-o", "shot.png"], /-o goes with the request screenshot/],
        [["{\"request\": \"stats\""], /not valid JSON/],
        [["-"], /at most 1048576 bytes/, " ".repeat(2 ** 20) + "{\"request\": \"stats\"}"],
        [["-"], /zero byte/, "{\"request\": \"stats\"}\0"],
    ]) {
        const {status, stdout, stderr} = await project.run(["inspect", ...words], {input});
        assert.match(stderr, complaint);
        assert.deepEqual([status, stdout], [2, ""]);
    }
    assert.deepEqual(await dev.ask({search: "seen"}), {seen: []});
});

test("an error exits with 1, in JSON and in words", async (context) => {
    const project = new Project(context);
    async function expectError(words, complaint) {
        const {status, stdout, stderr} = await project.run(["inspect", ...words]);
        assert.equal(status, 1);
        assert.match(stderr, complaint);
        assert.equal(JSON.parse(stdout).error + "\n", stderr);
    }
    await expectError(["stats"], /no `tecs dev` is running/);
    const dev = await project.dev();
    await project.inspect("stats");
    await expectError(["types", "fail"], /^it "failed"\n$/);
    await expectError(["types", "hold", "--wait", "0.05"], /after 0.05 s/);
    await expectError(["screenshot", "-o", "missing/shot.png"], /missing\/shot.png/);
    assert.equal((await project.inspect("types", "report")).error, "an old fault");
    assert.equal((await project.run(["inspect", "stats"], {shell: "exec \"$@\" >/dev/full"})).status, 1);

    const file = project.path("build/.tecs/inspector");
    fs.chmodSync(file, 0o666);
    await expectError(["stats"], /is not yours alone/);
    fs.chmodSync(file, 0o600);

    // Somebody else may have the port by now.
    await dev.stop("SIGKILL");
    assert(fs.existsSync(file));
    await expectError(["stats"], /no `tecs dev` is running/);
});

test("-o writes the picture", async (context) => {
    const project = new Project(context);
    await project.dev();
    assert.deepEqual(await project.inspect("screenshot", "-o", "../shot é.png"), {width: 3});
    assert.equal(fs.readFileSync(project.path("../shot é.png"), "latin1"), "\x89PNG\0\xff");
});

test("a terminal gets the answer laid out", async (context) => {
    const project = new Project(context), name = "x".repeat(90);
    await project.dev();
    const shell = `SHELL=/bin/sh script -qec '"$TECS" inspect query with=A,B search=${name}' /dev/null`;
    const {stdout} = await project.start([], {shell}).ended;
    assert.equal(stdout.replaceAll("\r", ""),
                 `{\n  "echo": {\n    "request": "query",\n    "with": ["A","B"],\n    "search": "${name}"\n  }\n}\n`);
});

test("the help and the shell's completion list requests and their arguments", async (context) => {
    const project = new Project(context);
    assert.match((await project.run(["inspect", "--help"])).stdout, /^ {2}despawn +Despawns/m);
    assert.match((await project.run(["inspect", "get", "--help"])).stdout, /^ {2}entity=ID +Required/m);
    project.environment.COMPLETION = `${source}/src/cli/completion.bash`;
    const script = ". \"$COMPLETION\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _tecs \"$1\"; echo \"${COMPREPLY[@]}\"";
    for (const [words, choices] of [
        [["mc"], "mcp"],
        [["run", "--pro"], "--profile"],
        [["inspect", "des"], "describe despawn"],
        [["inspect", ".", "take"], "take_over"],
        [["inspect", "query", "wi"], "with= without="],
    ])
        assert.equal((await project.run(words, {shell: `bash -c '${script}' bash "$@"`})).stdout, `${choices}\n`);
});
