// The game's picture, with the chosen entity outlined. A click on it picks an entity.
import {notify} from "./actions.js";
import {byId} from "./dom.js";
import {Poll} from "./poll.js";
import {ask, askOrRefusal} from "./requests.js";
import {chosen, isRunning} from "./state.js";

const box = byId("picture"), canvas = byId("picture-canvas");
let picture = null; // {image, width, height, bounds}, measured in pixels of the game's full picture

// How many pixels of the page a pixel of the game takes, for the picture to fit.
const fittingScale = () => Math.min(box.clientWidth / picture.width, box.clientHeight / picture.height);

function drawOutline(context, {left, top, right, bottom}, scale) {
    const margin = 2 * devicePixelRatio;
    for (const [color, width] of [["#000a", 4], ["#ffd166", 2]]) {
        context.strokeStyle = color;
        context.lineWidth = width * devicePixelRatio;
        context.strokeRect(left * scale - margin, top * scale - margin, (right - left) * scale + 2 * margin, (bottom - top) * scale + 2 * margin);
    }
}

function draw() {
    if (!picture)
        return;
    const scale = fittingScale() * devicePixelRatio, context = canvas.getContext("2d");
    canvas.width = picture.width * scale;
    canvas.height = picture.height * scale;
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    context.imageSmoothingEnabled = scale < 2;
    context.drawImage(picture.image, 0, 0, canvas.width, canvas.height);
    if (picture.bounds)
        drawOutline(context, picture.bounds, scale);
}

async function refresh() {
    if (isRunning() && !byId("picture-live").checked)
        return;

    // A picture takes the game's time by its pixels, so a running game is asked for about as many as the page shows. It
    // shrinks its picture by a whole factor, to at most this width.
    const width = (picture ? picture.width * fittingScale() : box.clientWidth) * (isRunning() ? 1.25 : 2 * devicePixelRatio);
    const [shot, entity] = await Promise.all([
        ask("screenshot", {width: Math.min(Math.ceil(width) || 1, 16384)}),
        chosen.value && askOrRefusal("get", {entity: chosen.value, types: []}),
    ]);
    const image = new Image();
    image.src = `data:image/png;base64,${shot.png}`;
    await image.decode();
    picture = {image, width: shot.full_width, height: shot.full_height, bounds: entity?.bounds};
    draw();
}

// While the user aims, the picture should be close to what the game draws now.
const poll = new Poll({refresh, period: 250, shownIn: box, isUrgent: () => byId("picture-live").checked && canvas.matches(":hover")});
canvas.onpointerenter = byId("picture-live").onchange = () => poll.now();
new ResizeObserver(draw).observe(box);

let lastClick = {x: Infinity, y: Infinity};

// Another click on the same spot picks the entity behind the chosen one.
canvas.onpointerdown = async ({button, offsetX: x, offsetY: y}) => {
    if (button !== 0)
        return;
    const isRepeated = Math.hypot(x - lastClick.x, y - lastClick.y) < 4;
    lastClick = {x, y};
    try {
        const {entities} = await ask("pick", {x: x / fittingScale(), y: y / fittingScale()});
        const next = isRepeated && entities[entities.findIndex(({id}) => id === chosen.value) + 1] || entities[0];
        if (next)
            chosen.value = next.id;
        else
            notify("No entity is drawn there.");
    } catch (error) {
        notify(error.message, {isBad: true});
    }
};
