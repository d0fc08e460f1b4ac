// Sends requests to the game, through `tecs dev`. src/devtools/protocol/requests.c lists them.

// `unavailable` is set if the game could not be asked: "building", "starting", "silent", "gone" or "ended".
export class Refusal extends Error {
    constructor(message, unavailable) {
        super(message);
        this.unavailable = unavailable;
    }
}

// Gives the answer, or throws a Refusal. `seconds` is how long to wait for a game that is busy or restarting.
export async function ask(request, parameters = {}, seconds = 30) {
    let answer;
    try {
        const response = await fetch(`request?wait=${seconds}`, {method: "POST", body: JSON.stringify({request, ...parameters})});
        answer = response.status === 413 ? {error: "That is too large for a request."} : await response.json();
    } catch {
        throw new Refusal("tecs dev has ended. Its next run prints a new address.", "ended");
    }
    if (answer.error && !("run" in answer)) // `stats` tells of the game's error by the same name
        throw new Refusal(answer.error, answer.unavailable);
    return answer;
}

// For a caller that shows the game's reason: gives {refusal} in place of the answer. It still throws if there is no game.
export async function askOrRefusal(request, parameters) {
    try {
        return await ask(request, parameters);
    } catch (error) {
        if (error instanceof Refusal && !error.unavailable)
            return {refusal: error.message};
        throw error;
    }
}
