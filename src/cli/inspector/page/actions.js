// Changes the game on the user's behalf, and says what came of it.
import {byId, element, iconButton} from "./dom.js";
import {refreshAll} from "./poll.js";
import {ask} from "./requests.js";
import {edits} from "./state.js";

// Replaces the last notice. One that is `lasting` stays until it is closed, and a bad one until an action succeeds.
export function notify(text, {isBad = false, lasting = isBad} = {}) {
    const notice = element(isBad ? "div.notice.bad" : "div.notice", {}, element("span", {}, text),
                           iconButton("remove", "Close", () => notice.remove()));
    byId("notices").replaceChildren(notice);
    if (!lasting)
        setTimeout(() => notice.remove(), 8000);
}

let queue = Promise.resolve();

// Gives the answer, or throws a Refusal. Each change waits for the one before, so that the game gets them in order.
export function change(request, parameters) {
    const answer = queue.then(() => ask(request, parameters)).finally(() => {
        edits.value++;
        refreshAll();
    });
    queue = answer.catch(() => {});
    return answer;
}

// Gives the answer, or shows the refusal and gives null.
export async function act(request, parameters) {
    try {
        const answer = await change(request, parameters);
        document.querySelector(".notice.bad")?.remove();
        return answer;
    } catch (error) {
        notify(error.message, {isBad: true});
        return null;
    }
}

// For a control that is dragged. While `send` is busy, only the newest of further values is kept for it.
export function newestOnly(send) {
    let newest, sending = null;
    async function sendAll() {
        try {
            while (newest) {
                const {value} = newest;
                newest = null;
                await send(value);
            }
        } finally {
            sending = null;
        }
    }
    return (value) => {
        newest = {value};
        return sending ??= sendAll();
    };
}
