#!/usr/bin/env node
// Stands in for LÖVE under `tecs dev`, so that a test decides what the game does. It answers a request with
// {echo: the request}, unless the request's `search` is one of the deeds below.
import fs from "node:fs";
import net from "node:net";

const socket = new net.Socket({fd: Number(process.env.TECS_DEV)});
const say = (message, then) => socket.write(message + "\0", then);
const held = [], seen = [];

const deeds = {
    hold(answer) {
        held.push(answer);
        console.log(`holding ${held.length}`);
    },
    release(answer) {
        answer({});
        held.splice(0).forEach((late) => late({late: true}));
    },
    seen: (answer) => answer({seen: seen.splice(0)}),
    process: (answer) => answer({argv: process.argv, env: process.env}),
    large: (answer) => answer({text: "é".repeat(5_000_000)}),
    fail: (answer) => answer({error: "it \"failed\""}),
    report: (answer) => answer({frame: 1, error: "an old fault"}),
    crash: () => process.kill(process.pid, "SIGKILL"),
    restart(answer) {
        answer({});
        say("restart a test asked", () => process.exit(0));
    },
};

function receive(message) {
    const [, verb, number, text] = message.match(/^(\S*) ?(\S*) ?(.*)$/s);
    if (verb === "reload") {
        say(`done ${number}`);
        console.log(`reloaded ${number}`);
    } else if (verb === "ask") {
        const request = JSON.parse(text);
        const answer = (object) => say(`answer ${number} ${JSON.stringify(object)}`);
        if (Object.hasOwn(deeds, request.search)) {
            deeds[request.search](answer);
        } else {
            seen.push(request);
            answer(request.request === "screenshot" ? {png: btoa("\x89PNG\0\xff"), width: 3} : {echo: request});
        }
    }
}

let rest = "";
socket.setEncoding("utf8").on("end", () => process.exit(0)).on("data", (text) => {
    const messages = (rest + text).split("\0");
    rest = messages.pop();
    messages.forEach(receive);
});

// The game is slow to start for as long as the project has this file.
while (fs.existsSync(`${process.argv[2]}/../.slow_start`))
    await new Promise((resolve) => setTimeout(resolve, 10));
say("hello");
