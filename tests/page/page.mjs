// The inspector's page, with the game of this folder in the language that the first argument names: c or lua. The tests
// go on from each other. `make test-web` runs them, since it has Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {after, afterEach, before, test} from "node:test";
import {Browser} from "../platforms/web/browser.mjs";
import {copy, source} from "../platforms/web/projects.mjs";
import {Game, Page, waitFor} from "./driver.mjs";

const MARKUP = "<img src=x onerror=alert(1)><b id=planted>é&amp;</b>";

const language = process.argv[2];
const {file, settings, pace, fault, crowd} = {
    c: {file: "src/main.c", settings: "src/main.c", pace: "walker->speed * 1", fault: "(abort(), 0)", crowd: 1_000_000},
    lua: {file: "game.lua", settings: "conf.lua", pace: "walker.speed * 1", fault: "error(MARKUP)", crowd: 2000},
}[language];

const field = (type, name) => `[data-type=${type}] input[name="${name}"]`;
const NAMES = "#tree .name", CHOSEN = "#tree [aria-selected=true]", DISTANCE = field("Walker", "distance");

let browser, game, page;

before(async () => {
    const folder = copy(`tests/page/${language}`);
    fs.cpSync(path.join(source, "templates/c/assets/hero.png"), path.join(folder, "assets/hero.png"));
    game = new Game(folder);
    browser = new Browser(["--disable-gpu"]); // the page has no WebGL, and is drawn much sooner without
    page = await Page.open(browser, game);
    await page.shows("#state", "Running");
});

afterEach(async () => {
    assert.deepEqual(page.tab.faults.splice(0), []);
    assert.equal(await page.run(() => document.querySelector("#planted, img[src=x]")), null);
});

after(async () => {
    await Promise.all([browser.close(), game.end()]);
    console.log(game.output);
});

async function choose(search, name = search) {
    await page.type("#search", search);
    await page.lists(NAMES, [name]);
    await page.click("#tree .entity");
    await page.shows("#entity-name", name);
    return page.shows("#entity-id");
}

async function clearSearch() {
    await page.click("#search");
    await page.press("Escape");
    await page.shows("#tree-count", /top level/);
}

const componentsOf = async (entity) => (await game.ask("get", {entity})).components;

const gameHas = (entity, accepts) => waitFor(`the game to have ${accepts}`, () => componentsOf(entity), accepts);

const showsFrame = (frame) => page.shows("#position", new RegExp(`frame ${frame.toLocaleString("en")}$`));

// Gives the frame at which the game stands.
async function pause() {
    await page.click("#play.pause");
    await page.shows("#state", "Paused");
    const {frame} = await game.ask("timeline");
    await showsFrame(frame);
    return frame;
}

async function play() {
    await page.click("#play.play");
    await page.shows("#state", "Running");
}

async function step(from, frames) {
    for (let i = 1; i <= Math.abs(frames); i++) {
        await page.click(frames > 0 ? "#step" : "#step-back");
        await showsFrame(from + Math.sign(frames) * i);
    }
    return from + frames;
}

test("the tree unfolds, and follows the keys", async () => {
    await page.lists(NAMES, ["Hero", MARKUP]);
    await page.click("#tree .unfold:enabled");
    await page.lists(NAMES, ["Hero", "Lantern", MARKUP]);
    await page.click("#tree .entity");
    await page.press("ArrowDown");
    await page.shows("#entity-name", "Lantern");
    await page.lists("#entity-path button", ["Hero"]);
    await page.press("ArrowLeft");
    await page.shows("#entity-name", "Hero");
    await page.press("ArrowLeft");
    await page.lists(NAMES, ["Hero", MARKUP]);
});

test("a click on the picture picks an entity, and shows it in the tree", async () => {
    const hasHero = (canvas) => canvas.width && canvas.getContext("2d").getImageData(canvas.width / 4, canvas.height / 2, 1, 1).data.join();
    await waitFor("the red hero", () => page.tab.evaluate(`(${hasHero})(document.querySelector("canvas"))`), (rgba) => rgba === "255,0,0,255");
    await page.click("canvas", 0.75, 0.5);
    await page.shows("#entity-name", "Lantern");
    await page.shows(`${CHOSEN} .name`, "Lantern");
    await page.click("canvas", 0.25, 0.5);
    await page.shows("#entity-name", "Hero");
});

test("fields are live, and a refresh spares what is being typed", async () => {
    const hero = await choose("walker", "Hero");
    const first = await page.shows(DISTANCE);
    await page.shows(DISTANCE, (text) => Number(text) > Number(first));

    await page.type(DISTANCE, "-9000");
    await page.awaitRequests("get", 6);
    await page.tab.send("Input.insertText", {text: "000"});
    assert.deepEqual(await page.readAll(DISTANCE), ["-9000000"]);
    assert.ok((await componentsOf(hero)).Walker.distance > 0);
    await page.press("Enter");
    await page.shows(DISTANCE, /^-8\d{6}$/);
});

test("a refused value stays in its box with the reason, until Escape", async () => {
    await page.enter(field("Walker", "speed"), "fast");
    await page.shows("[data-type=Walker] .error", /speed/);
    await page.awaitRequests("get", 4);
    assert.deepEqual(await page.readAll(field("Walker", "speed")), ["fast"]);
    await page.press("Escape");
    await page.shows(field("Walker", "speed"), "1");
    await page.lists("[data-type=Walker] .error", []);
});

test("text, truth values, structs and lists are edited one field at a time", async () => {
    const pack = await choose("Pack", MARKUP);
    await page.shows(field("Pack", "label"), MARKUP);
    await page.enter(field("Pack", "label"), `"${MARKUP}" \\`);
    await page.click(field("Pack", "open"));
    await page.enter(field("Pack", "strap.y"), "0.25");
    await page.click("[data-type=Pack] button.link");
    await page.enter(field("Pack", "slots.18"), "6");
    await page.press("ArrowUp");
    const {Pack} = await gameHas(pack, ({Pack}) => Pack.slots[18] === 7);
    assert.deepEqual([Pack.label, Pack.open, Pack.strap], [`"${MARKUP}" \\`, true, {x: 0, y: 0.25}]);
    assert.deepEqual(Pack.slots, Array(20).fill(0).with(18, 7));

    await page.drag(`.label:has(+ [name="strap.x"])`, 0.2, 0.8);
    await gameHas(pack, ({Pack}) => Pack.strap.x > 0.1 && Pack.strap.y === 0.25);
});

test("entities are spawned and despawned, and components added and removed", async () => {
    const hero = await choose("Hero");
    await clearSearch();
    await page.click("#spawn");
    const spawned = await page.shows("#entity-id", (id) => id !== hero);
    await page.enter("#add-type", "Sleepy");
    await page.lists("#components b", ["Transform2D", "Sleepy"]);
    await page.click("[data-type=Transform2D] .remove");
    await page.lists("#components b", ["Sleepy"]);

    await page.type("#add-type", "ChildOf");
    await page.enter("#add-target", hero);
    await page.lists("#entity-path button", ["Hero"]);
    await page.enter("#add-type", MARKUP);
    await page.shows(".notice.bad", (text) => text.includes(MARKUP));
    await page.click(".notice .remove");

    await page.click("#despawn");
    await page.shows("#entity-note", /last values/);
    assert.ok((await game.ask("get", {entity: spawned})).error);
});

test("a system is timed, and can be switched off", async () => {
    const hero = await choose("Hero");
    await page.type("#filter", "planted");
    await page.lists("#systems-rows td:first-child", ["Update", MARKUP]);
    await page.type("#filter", "walk");
    await page.lists("#systems-rows label", ["walk"]);
    await page.shows("#systems-rows .share", /^[\d.]+ ms$/);
    await page.click("#systems input[name=walk]");
    await page.shows("#systems-rows td.off", "walk");

    const {distance} = (await componentsOf(hero)).Walker, {frame} = await game.ask("stats");
    await waitFor("more frames", () => game.ask("stats"), (now) => now.frame > frame + 2);
    assert.equal((await componentsOf(hero)).Walker.distance, distance);
    await page.click("#systems input[name=walk]");
    await page.shows(DISTANCE, (text) => Number(text) > distance);
});

test("assets and the log are listed, and only what is visible is asked for", async () => {
    await page.openTab("assets");
    await page.type("#filter", "hero");
    const png = fs.readFileSync(path.join(game.folder, "assets/hero.png")), size = `${png.readUInt32BE(16)} × ${png.readUInt32BE(20)}`;
    await page.lists("#assets-rows td:not(.share)", ["assets/hero.png", "image", size]);
    await page.shows("#assets-rows .share", /^[1-9][\d.]* (B|KiB)$/);
    await page.openTab("log");
    await waitFor("the game's line", () => page.readAll("#log-lines div"), (lines) => lines.includes(MARKUP));

    await page.click("#picture-live");
    const asked = new Set((await page.awaitRequests("query", 2)).map(({request}) => request));
    assert.deepEqual(["systems", "assets", "resources", "changes", "screenshot"].filter((name) => asked.has(name)), []);
    await page.click("#picture-live");
});

test("an edit, a rewind and a saved change of code show the same frames again, with the new code", async () => {
    const hero = await choose("Hero");
    const start = await pause();
    await page.enter(DISTANCE, "100");
    await page.enter(field("Walker", "speed"), "2");
    await gameHas(hero, ({Walker}) => Walker.speed === 2);
    await step(start, 2);
    await game.ask("input", {key: "j"});
    await step(start + 2, 2);
    await page.lists("[data-type=Walker] input", ["108", "2", "1"]);

    await page.click("#mark");
    await step(start + 4, -3);
    await page.lists("[data-type=Walker] input", ["102", "2", "0"]);
    await page.openTab("changes");
    await page.lists("#changes-rows td", ["Walker.distance", "102", "108", "Walker.jumps", "0", "1"]);

    await page.click("#save");
    const [, recording] = (await page.shows(".notice", /^Saved/)).match(/ as (.*)/);
    await page.click(".notice .remove");
    await page.click("#mark");
    assert.equal(fs.realpathSync(recording), fs.realpathSync(path.join(game.folder, "build/timeline-1.rec")));

    const {reloads} = await game.ask("stats");
    game.edit(file, pace, `${pace}000`);
    await waitFor("the reload", () => game.ask("stats"), (now) => now.reloads > reloads);
    await step(start + 1, 1);
    await page.lists("[data-type=Walker] input", ["2102", "2", "0"]);
    await play();
    await page.shows(field("Walker", "jumps"), "1"); // from the recorded input
    await page.shows(DISTANCE, (text) => Number(text) > 6102 && Number(text) % 2000 === 102);
});

test("the slider goes back, and taking over drops the recorded input", async () => {
    const start = await pause();
    await game.ask("input", {key: "j"});
    await step(start, 3);
    await page.shows(field("Walker", "jumps"), "2");

    await page.run(() => asked.length = 0);
    await page.drag("#scrub", 0.999, 0.001);
    await showsFrame((await game.ask("timeline")).first);
    await page.press("End");
    await showsFrame(start + 3);
    for (const key of ",,.,,")
        await page.press(key);
    await waitFor("the five steps", () => page.run(() => asked.filter(({request}) => request === "step").length), (count) => count === 5);
    await showsFrame(start);
    await page.shows(field("Walker", "jumps"), "1");

    await page.click("#take-over");
    await page.shows("#state", "Running");
    await waitFor("the frames of the jump", () => game.ask("timeline"), ({frame}) => frame > start + 3);
    assert.equal((await componentsOf(await page.shows("#entity-id"))).Walker.jumps, 1);
});

test("slow motion is chosen from a list", async () => {
    await page.run(() => document.getElementById("speed").focus());
    await page.press("ArrowDown");
    await waitFor("half speed", () => game.ask("timeline"), ({speed}) => speed === 0.5);
    await game.ask("speed", {speed: 1});
    await page.shows("#speed", "1");
});

test("a broken build, a fault and a restart are shown, and the page goes on", async () => {
    game.edit(file, `${pace}000`, "((((");
    await page.shows("#problem", new RegExp(path.basename(file)));
    game.edit(file, "((((", fault);
    await page.shows("#state", "Stopped by an error");
    await page.shows("#problem", (text) => text.includes(language === "c" ? "walk" : MARKUP));
    game.edit(file, fault, pace);
    await page.shows("#state", "Running");
    await page.lists("#problem", []);

    await page.openTab("log");
    await page.shows("#log-lines div");
    game.edit(settings, "320", "322");
    await page.shows("#log-lines .restart");
    await choose("Hero");
    const distance = await page.shows(DISTANCE);
    await page.shows(DISTANCE, (text) => text !== distance);
});

test("of a crowd, only the rows in view are fetched and drawn", async () => {
    await clearSearch();
    await page.openTab("resources");
    await page.enter(field("Crowd", "wanted"), String(crowd));
    await page.shows("#tree-count", `${(crowd + 2).toLocaleString("en")} at the top level`);
    await pause();

    const idAt = async (offset) => (await game.ask("query", {roots: true, offset, limit: 1})).entities[0].id;
    const topId = () => page.run(() => {
        const {left, top} = document.getElementById("tree").getBoundingClientRect();
        return document.elementFromPoint(left + 50, top + 12).closest(".entity")?.querySelector(".figure").textContent;
    });
    const showsOnTop = (id) => waitFor(`${id} in the first row`, topId, (seen) => seen === id);

    await page.click("#tree .entity");
    await page.press("End");
    await page.shows("#entity-id", await idAt(crowd + 1));
    await page.pointOf(CHOSEN);
    assert.ok((await page.readAll("#tree .entity")).length < 100);
    assert.ok(await page.run(() => asked.every(({request, limit}) => request !== "query" || limit < 100)));

    await page.press("Home");
    await page.shows("#entity-name", "Hero");
    await page.press("ArrowLeft");
    await page.shows("#tree .entity:nth-child(2) .name", MARKUP);
    await page.wheel("#tree", 240); // ten rows
    await showsOnTop(await idAt(10));

    const middle = await idAt(crowd / 2);
    await page.enter("#search", middle);
    await page.shows("#entity-id", middle);
    await clearSearch();
    await page.shows(`${CHOSEN} .figure`, middle);
});

test("the page says when the game has ended", async () => {
    await game.end();
    await page.shows("#state", "Ended");
});
