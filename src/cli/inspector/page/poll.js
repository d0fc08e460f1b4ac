// Keeps the parts of the page fresh, at little cost to the game.
import {Refusal} from "./requests.js";
import {isRunning, stats} from "./state.js";

const IDLE_PERIOD = 1500; // milliseconds; a paused game changes only if another tool edits it
const LONGEST_REST = 5000;

// The game answers between its frames, so a refresh may have held it up for as long as it took. Resting so many times as
// long leaves a game nine tenths of its time, however large its world is.
const REST_FACTOR = 9;

const polls = [];

export class Poll {
    #options;
    #timer;
    #isBusy = false;
    #isOutdated = false;

    // Calls `refresh` every `period` milliseconds or less often, while the element `shownIn` is visible and the game
    // answers. One that is `alwaysOn` keeps its period, and goes on asking a game that has no world. `isUrgent()` may cut the rests short.
    constructor(options) {
        this.#options = options;
        polls.push(this);
        this.#timer = setTimeout(() => this.now());
    }

    // Refreshes at once, or after the refresh that is under way.
    async now() {
        clearTimeout(this.#timer);
        this.#isOutdated = true;
        if (this.#isBusy || !this.#isWanted())
            return;
        const start = performance.now();
        this.#isOutdated = false;
        this.#isBusy = true;
        try {
            await this.#options.refresh();
        } catch (error) {
            if (!(error instanceof Refusal)) // the header tells of a game that does not answer
                reportError(error);
        }
        this.#isBusy = false;
        this.#timer = setTimeout(() => this.now(), this.#isOutdated ? 0 : this.#restAfter(performance.now() - start));
    }

    #isWanted() {
        const {shownIn, alwaysOn} = this.#options;
        return !document.hidden && shownIn.checkVisibility() && (alwaysOn || stats.value);
    }

    #restAfter(duration) {
        const {period, alwaysOn, isUrgent} = this.#options;
        if (alwaysOn)
            return period;
        if (!isRunning())
            return IDLE_PERIOD;
        return isUrgent?.() ? duration : Math.max(period, Math.min(duration * REST_FACTOR, LONGEST_REST));
    }
}

// Call this when the game has changed, or when another part of the page has come into view.
export function refreshAll() {
    polls.forEach((poll) => poll.now());
}

document.addEventListener("visibilitychange", refreshAll);
