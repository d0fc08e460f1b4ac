// The inspector's server in `tecs dev`: whom it answers, and what it says when the game cannot.
import assert from "node:assert/strict";
import {once} from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import {test} from "node:test";
import {Project, send, source, until} from "./project.mjs";

const ADDRESS_FILE = "build/.tecs/inspector";

async function connect(context, dev) {
    const socket = net.connect(new URL(dev.address).port, "127.0.0.1").on("error", () => {});
    context.after(() => socket.destroy());
    await once(socket, "connect");
    return socket;
}

function head(dev, length) {
    const {host, pathname} = new URL(dev.address);
    return `POST ${pathname}request HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${length}\r\n\r\n`;
}

test("it serves the page's files as they are, under a strict policy", async (context) => {
    const dev = await new Project(context).dev(), page = path.join(source, "src/cli/inspector/page");
    const types = {".html": /^text\/html/, ".js": /^text\/javascript/, ".css": /^text\/css/, ".svg": /^image\/svg/};
    for (const name of ["", ...fs.readdirSync(page).filter((file) => path.extname(file) in types)]) {
        const {status, headers, body} = await send(dev.address + name);
        assert.equal(status, 200, name);
        assert.deepEqual(body, fs.readFileSync(path.join(page, name || "index.html")));
        assert.match(headers["content-type"], types[path.extname(name || "index.html")]);
        assert.match(headers["content-security-policy"], /^default-src 'none';.* frame-ancestors 'none'$/);
        assert.doesNotMatch(headers["content-security-policy"], /unsafe|\*|http/);
        assert.equal(headers["referrer-policy"], "same-origin");
    }
    for (const name of ["main.lua", "../main.lua", "%2e%2e/main.lua", "request"])
        assert.equal((await send(dev.address, {path: new URL(dev.address).pathname + name})).status, 404, name);
});

test("strangers and wrong requests never reach the game", async (context) => {
    const dev = await new Project(context).dev(), {host, origin, port, pathname} = new URL(dev.address);
    const post = (options) => send(`${dev.address}request`, {body: "{}", ...options});
    const nearToken = pathname.replace(/.\/$/, (last) => last === "0/" ? "1/" : "0/");
    for (const root of ["/", "//", nearToken, pathname.slice(0, 9) + "/", pathname.slice(0, -1)])
        assert.equal((await post({path: `${root}request`})).status, 403, root);
    for (const headers of [{host: `game.example:${port}`}, {host: `${host}.example`}, {origin: "null"},
                           {origin: "http://game.example"}, {origin: `${origin}0`}, {origin: `https://${host}`}])
        assert.equal((await post({headers})).status, 403, JSON.stringify(headers));
    assert.equal((await send(dev.address, {method: "OPTIONS"})).status, 501);

    const socket = await connect(context, dev);
    socket.write(head(dev, 2 ** 20 + 1));
    assert.match(String(await once(socket, "data")), /^HTTP\/1.1 413/);
    assert.match(JSON.parse((await post({body: "{}\0reload 9"})).body).error, /zero byte/);
    for (const wait of [0, -1, "nan", "1x", 3601])
        assert.match((await dev.ask({}, wait)).error, /`wait` is in seconds/);
    assert.deepEqual(await dev.ask({search: "seen"}), {seen: []});

    const largest = {text: "x".repeat(2 ** 20 - "{\"text\":\"\"}".length)};
    assert.deepEqual(await dev.ask(largest), {echo: largest});
    assert.equal((await post({headers: {origin}})).body.toString(), "{\"echo\":{}}");
});

test("it listens on the loopback address alone", async (context) => {
    const dev = await new Project(context).dev(), process = `/proc/${dev.process.pid}`;
    await dev.ask({}); // the build has ended, so files no longer come and go
    const owned = fs.readdirSync(`${process}/fd`).flatMap((number) => {
        try {
            return fs.readlinkSync(`${process}/fd/${number}`);
        } catch {
            return []; // that request's connection has closed meanwhile
        }
    });
    const listening = () => ["tcp", "tcp6"].map((name) => `${process}/net/${name}`).filter(fs.existsSync)
        .flatMap((table) => fs.readFileSync(table, "utf8").split("\n")).map((line) => line.trim().split(/\s+/))
        .filter((fields) => fields[3] === "0A" && owned.includes(`socket:[${fields[9]}]`));
    let found;
    await until(() => (found = listening()).length); // a table that changes while it is read may skip a line
    assert.deepEqual([...new Set(found.map((fields) => fields[1].split(":")[0]))], ["0100007F"]);
});

test("the token is new for each run, and only in a file of the user's", async (context) => {
    const project = new Project(context), first = await project.dev({shell: "umask 0; exec \"$@\""});
    const token = first.address.match(/\/([0-9a-f]{32})\/$/)[1];
    assert.equal(fs.readFileSync(project.path(ADDRESS_FILE), "utf8"), `${first.address}\n`);
    assert.equal(fs.statSync(project.path(ADDRESS_FILE)).mode & 0o777, 0o600);
    const {argv, env} = await first.ask({search: "process"});
    assert(argv.length && env.TECS_DEV && !JSON.stringify([argv, env]).includes(token));

    const second = await project.dev();
    assert(!second.address.includes(token));
    await second.ask({});
    await first.stop();
    assert.equal(fs.readFileSync(project.path(ADDRESS_FILE), "utf8"), `${second.address}\n`);

    fs.rmSync(project.path("build"), {recursive: true});
    project.save("other.lua", "");
    await second.expect(/reloaded/);
    assert.equal(fs.readFileSync(project.path(ADDRESS_FILE), "utf8"), `${second.address}\n`);
    await second.stop();
    assert(!fs.existsSync(project.path(ADDRESS_FILE)));
});

test("answers find their clients in any order, also late ones", async (context) => {
    const dev = await new Project(context).dev();
    const waiting = dev.ask({search: "hold"});
    await dev.expect(/holding 1/);
    const silent = await dev.ask({search: "hold"}, 0.05);
    assert.match(silent.error, /after 0.05 s/);
    assert(silent.unavailable);
    const numbers = [...Array(50).keys()];
    assert.deepEqual(await Promise.all(numbers.map((number) => dev.ask({number}))),
                     numbers.map((number) => ({echo: {number}})));
    await dev.ask({search: "release"});
    assert.deepEqual(await waiting, {late: true});
    assert.equal((await dev.ask({search: "large"})).text, "é".repeat(5_000_000));
});

test("a game that hangs is reported, and is sent only so much", async (context) => {
    const dev = await new Project(context).dev();
    await dev.ask({});
    await until(async () => /had not answered after .* it hangs/.test((await dev.ask({search: "hold"}, 0.05)).error));
    const flood = () => Promise.all(Array.from({length: 64}, () => dev.ask({search: "hold"}, 0.05)));
    await until(async () => (await flood()).some(({error}) => /too many requests/.test(error)));
    await dev.stop();
    assert.doesNotMatch(dev.stdout, /holding 257/);
});

test("a request waits for a build or a start, and is dropped if its time runs out", async (context) => {
    const project = new Project(context, {
        "main.lua": "",
        "tecs.ini": "[build]\ncommand = sh .build\n",
        ".build": "touch .building; while test -e .slow_build; do sleep 0.01; done",
        ".slow_build": "",
        ".slow_start": "",
    });
    const dev = await project.dev(), patient = dev.ask({is: "patient"});
    await until(() => fs.existsSync(project.path(".building")));
    assert.deepEqual(await dev.ask({is: "hasty"}, 0.05), {
        error: "the game was still being built after 0.05 s; the request was dropped",
        unavailable: "building",
    });
    fs.rmSync(project.path(".slow_build"));
    await dev.expect(/dev: started/);
    assert.equal((await dev.ask({is: "hasty"}, 0.05)).unavailable, "starting");
    fs.rmSync(project.path(".slow_start"));
    await patient;
    assert.deepEqual(await dev.ask({search: "seen"}), {seen: [{is: "patient"}]});
});

test("the address outlives a broken build, a restart and a crash", async (context) => {
    const project = new Project(context, {"main.lua": "local \"\xff"}), dev = await project.dev();
    const broken = await dev.ask({});
    assert.equal(broken.unavailable, "gone");
    assert.match(broken.error, /the build has failed:\nmain.lua:1:/);
    project.save("main.lua", "");
    await dev.expect(/dev: started/);
    await dev.ask({search: "restart"});
    await dev.expect(/dev: started/);
    assert.deepEqual(await dev.ask({}), {echo: {}});

    assert.deepEqual(await dev.ask({search: "crash"}), {error: "the game ended before it answered", unavailable: "gone"});
    await dev.expect(/crashed/);
    assert.match((await dev.ask({})).error, /the game crashed .* the next save starts it again/);
    project.save("main.lua", "-- mended");
    await dev.expect(/dev: started/);
    assert.deepEqual(await dev.ask({}), {echo: {}});
});

test("clients that stall or leave hold up neither the game nor a reload", async (context) => {
    const project = new Project(context), dev = await project.dev({shell: "ulimit -n 128; exec \"$@\""});
    const large = JSON.stringify({search: "large"});
    (await connect(context, dev)).write(head(dev, 100) + "{");
    (await connect(context, dev)).pause().write(head(dev, large.length) + large);
    (await connect(context, dev)).end(head(dev, large.length) + large);
    assert.deepEqual(await dev.ask({}), {echo: {}});

    const idle = [];
    while (idle.length < 130)
        idle.push(await connect(context, dev));
    await until(() => fs.readdirSync(`/proc/${dev.process.pid}/fd`).length >= 60);
    project.save("other.lua", "");
    await dev.expect(/reloaded 2/);
    idle.forEach((socket) => socket.destroy());
    assert.deepEqual(await dev.ask({}), {echo: {}});
});
