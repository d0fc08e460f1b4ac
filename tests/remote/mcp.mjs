// `tecs mcp`, line by line: what the official clients in games.mjs never send.
import assert from "node:assert/strict";
import {test} from "node:test";
import {PATIENCE, Project} from "./project.mjs";

const META = "io.modelcontextprotocol/";
const _meta = {[META + "protocolVersion"]: "2026-07-28", [META + "clientCapabilities"]: {}};

const line = (id, method, params) => JSON.stringify({jsonrpc: "2.0", id, method, params}) + "\n";
const call = (id, name, values) => line(id, "tools/call", {name, arguments: values, _meta});
const handshake = (protocolVersion) => line(0, "initialize", {protocolVersion, capabilities: {}, clientInfo: {}});

// The input is a file, and its end ends the server once every reply is out.
async function replies(project, input) {
    project.save(".input", input);
    const {status, stdout, stderr} = await project.run(["mcp", `--wait=${PATIENCE}`], {shell: "exec \"$@\" <.input"});
    assert.deepEqual([status, stderr], [0, ""]);
    return stdout.split("\n").slice(0, -1).map((text) => JSON.parse(text));
}

test("the handshake settles on a version that the client is likely to know", async (context) => {
    const versions = {
        "2025-11-25": "2025-11-25", "2025-06-18": "2025-06-18", "2025-03-26": "2024-11-05", "2024-11-05": "2024-11-05",
        "2099-01-01": "2025-11-25", "1.0": "2025-11-25",
    };
    const answers = await replies(new Project(context), Object.keys(versions).map(handshake).join(""));
    assert.deepEqual(answers.map(({result}) => result.protocolVersion), Object.values(versions));
});

test("without a handshake, each request names its version", async (context) => {
    const [discovered, unknown, incomplete, bare] = await replies(new Project(context), [
        line("é", "server/discover", {_meta}),
        line(2, "tools/list", {_meta: {..._meta, [META + "protocolVersion"]: "1900-01-01"}}),
        line(3, "tools/list", {_meta: {[META + "protocolVersion"]: "2026-07-28"}}),
        line(4, "tools/list"),
    ].join(""));
    assert.equal(discovered.id, "é");
    assert.equal(discovered.result.resultType, "complete");
    assert.equal(unknown.error.code, -32022);
    assert.deepEqual(unknown.error.data, {supported: discovered.result.supportedVersions, requested: "1900-01-01"});
    assert.deepEqual([incomplete.error.code, bare.error.code], [-32602, -32602]);
});

test("wrong messages get the protocol's errors, and the server goes on", async (context) => {
    const exchanges = [
        ["\ufeff" + handshake("2025-11-25").replace("\n", "\r\n"), [0, undefined]],
        ["\n" + line(undefined, "notifications/initialized") + line(undefined, "notifications/cancelled", {requestId: {}})],
        ["{\"jsonrpc\": \"2.0\", \"id\": 1, \"result\": {}}\n"],
        ["{\"jsonrpc\": \n", [undefined, -32700]],
        ["[".repeat(100_000) + "\n", [undefined, -32700]],
        [line(2, "ping", {filler: "x".repeat(9_000_000)}), [undefined, -32700]],
        ["[]\n", [undefined, -32600]],
        [line(null, "ping"), [undefined, -32600]],
        ["{\"id\": 3, \"method\": \"ping\"}\n", [3, -32600]],
        [line(4, "resources/list"), [4, -32601]],
        [line(5, "tools/call"), [5, -32602]],
        [call(6, "explode"), [6, -32602]],
        [call(7, "stats", [1]), [7, -32602]],
        [line(8, "tools/list", {cursor: "2"}), [8, -32602]],
        [line(9, "ping").trim(), [9, undefined]],
    ];
    const answers = await replies(new Project(context), exchanges.map(([input]) => input).join(""));
    assert.deepEqual(answers.map(({id, error}) => [id, error?.code]), exchanges.map(([, reply]) => reply).filter(Boolean));
});

test("calls reach the game in their order, and wrong arguments never", async (context) => {
    const project = new Project(context), dev = await project.dev();
    const steps = Array.from({length: 20}, (_, frames) => ({request: "step", frames}));
    const answers = await replies(project, [
        call(1, "get", {entity: "hero"}),
        call(2, "stats", {request: "despawn", entity: "1"}),
        call(3, "types", {search: "x".repeat(2 ** 20)}),
        call(4, "types", {search: "fail"}),
        ...steps.map(({frames}) => call(5 + frames, "step", {frames})),
    ].join(""));
    [/must be an entity's id/, /given twice/, /may have at most/, /^it "failed"$/].forEach((complaint, i) => {
        assert(answers[i].result.isError);
        assert.match(answers[i].result.content[0].text, complaint);
    });
    assert.deepEqual(answers.slice(4).map(({result}) => result.structuredContent.echo), steps);
    assert.deepEqual(await dev.ask({search: "seen"}), {seen: steps});
});

test("it outlives runs of tecs dev, answers pings during a call, and drops cancelled calls", async (context) => {
    const project = new Project(context), server = project.start(["mcp", `--wait=${PATIENCE}`]);
    async function exchange(input) {
        server.process.stdin.write(input);
        return JSON.parse((await server.expect(/.*\n/))[0]);
    }
    assert.match((await exchange(call(1, "stats"))).result.content[0].text, /no `tecs dev` is running/);
    const first = await project.dev();
    assert.equal((await exchange(call(2, "stats"))).result.isError, false);
    await first.stop();

    const second = await project.dev();
    server.process.stdin.write(call(3, "types", {search: "hold"}) + call("4", "pause"));
    await second.expect(/holding 1/);
    assert.deepEqual(await exchange(line(5, "ping")), {jsonrpc: "2.0", id: 5, result: {}});
    const cancellations = ["4", 3].map((requestId) => line(undefined, "notifications/cancelled", {requestId}));
    assert.equal((await exchange(cancellations.join("") + call(6, "stats"))).id, 6);
    assert.deepEqual(await second.ask({search: "seen"}), {seen: [{request: "stats"}]});
    server.process.stdin.end();
    assert.equal((await server.ended).status, 0);
});
