// `tecs inspect` and the official clients of the Model Context Protocol, against a real game in each language.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import {createRequire} from "node:module";
import {test} from "node:test";
import {PATIENCE, Project, source} from "./project.mjs";

const prefix = execFileSync(`${source}/tools/npm-prefix`, ["mcp"], {encoding: "utf8"}).trim();
const requirePinned = createRequire(`${prefix}/`);

const clients = {
    "with a handshake": ["@modelcontextprotocol/sdk/client/index.js", "@modelcontextprotocol/sdk/client/stdio.js", {}],
    "without one": ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio",
                    {versionNegotiation: {mode: {pin: "2026-07-28"}}}],
};

const games = {
    C: {"src/main.c": `
        #include <tecs/tecs.h>
        TECS_COMPONENT(Walker, (int, steps));
        static void walk(tecs_rows *rows)
        {
            for (int i = 0; i < rows->count; i++)
                tecs_column_mut(rows, Walker)[i].steps++;
        }
        static void game(tecs_world *world)
        {
            tecs_spawn(world, TECS(Walker));
            tecs_add_system(world, .phase = TECS_UPDATE, .each = walk, .include = TECS_TYPES(Walker));
        }
        TECS_MAIN(.game = game, .window = {.width = 160, .height = 120});`},
    Lua: {
        "conf.lua": "function love.conf(t) t.window.width, t.window.height, t.modules.audio = 160, 120, false end",
        "main.lua": `
        local tecs, tecs2d = require("tecs"), require("tecs2d")
        local Walker = tecs.newFFIComponent({ name = "Walker", fields = { { "steps", "int32_t" } } })
        love.run = tecs2d.run({ game = function(world)
            local walker = world:spawn(Walker())
            world:addSystem({ phase = tecs.phases.Update, run = function()
                world:set(walker, Walker(world:get(walker, Walker).steps + 1))
            end })
        end })`,
    },
};

const sizeOf = (png) => [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];

async function useClient(project, [clientModule, transportModule, options], entity) {
    const client = new (requirePinned(clientModule).Client)({name: "test", version: "1"}, options);
    const {StdioClientTransport} = requirePinned(transportModule);
    const args = ["mcp", project.folder, `--wait=${PATIENCE}`];
    await client.connect(new StdioClientTransport({command: process.env.TECS, args, env: project.environment}));
    try {
        const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
        const help = (await project.run(["inspect", "--help"])).stdout;
        assert.deepEqual(Object.keys(tools), [...help.matchAll(/^ {2}([a-z_]+) {2,}[A-Z]/gm)].map((match) => match[1]));
        assert.deepEqual(tools.get.inputSchema.required, ["entity"]);
        assert.deepEqual([tools.get.annotations.readOnlyHint, tools.set.annotations.readOnlyHint], [true, false]);
        const validator = new (requirePinned("ajv/dist/2020").default)({strict: true});
        Object.values(tools).forEach((tool) => validator.compile(tool.inputSchema));

        const call = (name, values) => client.callTool({name, arguments: values});
        assert.equal((await call("set", {entity, components: {Walker: {steps: 100}}})).isError, false);
        await call("step", {frames: 2});
        const got = await call("get", {entity});
        assert.equal(got.structuredContent.components.Walker.steps, 102);
        assert.deepEqual(JSON.parse(got.content[0].text), got.structuredContent);

        const [image] = (await call("screenshot", {width: 80})).content;
        assert.deepEqual([image.type, image.mimeType], ["image", "image/png"]);
        assert.deepEqual(sizeOf(Buffer.from(image.data, "base64")), ["PNG", 80, 60]);
        assert.equal((await call("describe", {type: "Nothing"})).isError, true);
        await assert.rejects(call("explode"), {code: -32602});
    } finally {
        await client.close();
    }
}

for (const [language, files] of Object.entries(games))
    test(`a game in ${language}`, async (context) => {
        const project = new Project(context, files);
        await project.dev({isReal: true});
        await project.inspect("pause");
        const [{id}] = (await project.inspect("query", "with=Walker")).entities;
        await project.inspect("set", id, "Walker.steps=-7");
        await project.inspect("step", "3");
        assert.deepEqual((await project.inspect("get", id, "Walker")).components, {Walker: {steps: -4}});
        await project.inspect("screenshot", "-o", "../shot.png");
        assert.deepEqual(sizeOf(fs.readFileSync(project.path("../shot.png"))), ["PNG", 160, 120]);
        for (const client of Object.values(clients))
            await useClient(project, client, id);
    });
