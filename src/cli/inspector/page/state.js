// What the parts of the page share.

// A value that tells its watchers when it is replaced by another.
class Watched {
    #value = null;
    #watchers = [];

    get value() {
        return this.#value;
    }

    set value(value) {
        if (value !== this.#value) {
            this.#value = value;
            this.#watchers.forEach((watcher) => watcher(value));
        }
    }

    watch(watcher) {
        this.#watchers.push(watcher);
    }
}

export const stats = new Watched();    // the last answer to `stats`, or null while the game gives none
export const build = new Watched();    // changes with each restart and reload, after which types may differ
export const timeline = new Watched(); // the last answer to `timeline`
export const mark = new Watched();     // the frame that the user has marked, or null
export const chosen = new Watched();   // the id of the chosen entity, or null
export const edits = new Watched();    // counts the changes that this page has made to the game

export const isRunning = () => Boolean(stats.value) && !stats.value.paused && !stats.value.faulted;

// The frames between the mark and the present one, in order, or null if there are none.
export function markedStretch() {
    const {frame, first, last} = timeline.value ?? {};
    if (mark.value === null || frame === undefined)
        return null;
    const marked = Math.max(first, Math.min(mark.value, last));
    return {from: Math.min(marked, frame), to: Math.max(marked, frame)};
}
