// Scrolls through any number of rows of one height, of which only the visible ones are elements.
import {element} from "./dom.js";

const ROW_HEIGHT = 24; // pixels, as --row in base.css
const MARGIN = 16;     // rows

// Browsers limit an element's height, Firefox to 17 million pixels. The scroll bar of a longer list is scaled to this.
const TALLEST = 4_000_000;

export class LongList {
    rows = element("div.rows"); // for the owner to fill
    #spacer = element("div.spacer", {}, element("div.window", {}, this.rows));
    #count = 0;
    #firstShown = 0;
    #top = 0;      // in pixels of the whole list
    #expected = 0; // the scroll bar's position as this class last set it
    #announced;    // the rows that were wanted at the last call of onMove
    #box;
    #onMove;

    // `onMove` is called when other rows may have come into view.
    constructor(box, onMove) {
        this.#box = box;
        this.#onMove = onMove;
        box.append(this.#spacer);
        box.addEventListener("scroll", () => this.#followScrollBar());
        box.addEventListener("wheel", (event) => this.#followWheel(event), {passive: false});
        new ResizeObserver(() => this.#moveTo(this.#top)).observe(box);
    }

    get pageSize() {
        return Math.max(1, Math.floor(this.#box.clientHeight / ROW_HEIGHT));
    }

    // The rows to fetch: the visible ones, and some on each side so that scrolling shows no gap.
    get wanted() {
        const block = Math.floor(this.#top / ROW_HEIGHT / MARGIN);
        return {first: Math.max(0, block - 1) * MARGIN, count: this.pageSize + 3 * MARGIN};
    }

    // Says that `rows` now begins with row `first` of `count`.
    show(first, count) {
        this.#firstShown = first;
        if (count !== this.#count) {
            this.#count = count;
            this.#spacer.style.height = `${Math.min(count * ROW_HEIGHT, TALLEST)}px`;
            if (this.#top > this.#range || this.#scale > 1)
                this.#moveTo(this.#top);
        }
        this.#placeRows();
    }

    // Scrolls no further than it takes to show the row, or to the middle if that is far.
    reveal(index) {
        const height = this.#box.clientHeight, top = index * ROW_HEIGHT;
        const nearest = Math.min(top, Math.max(this.#top, top + ROW_HEIGHT - height));
        this.#moveTo(Math.abs(nearest - this.#top) > height ? top - height / 2 : nearest);
    }

    get #range() {
        return Math.max(0, this.#count * ROW_HEIGHT - this.#box.clientHeight);
    }

    get #scale() {
        return Math.max(1, this.#range / (TALLEST - this.#box.clientHeight));
    }

    #moveTo(top) {
        this.#box.scrollTop = top / this.#scale;
        this.#expected = this.#box.scrollTop;
        this.#setTop(top);
    }

    #followScrollBar() {
        if (this.#box.scrollTop !== this.#expected) {
            this.#expected = this.#box.scrollTop;
            this.#setTop(this.#expected * this.#scale);
        }
    }

    // With a scaled scroll bar, a notch of the wheel would skip rows.
    #followWheel(event) {
        if (this.#scale > 1) {
            event.preventDefault();
            this.#moveTo(this.#top + event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : ROW_HEIGHT));
        }
    }

    #setTop(top) {
        this.#top = Math.round(Math.max(0, Math.min(top, this.#range)));
        this.#placeRows();
        const wanted = JSON.stringify(this.wanted);
        if (wanted !== this.#announced) {
            this.#announced = wanted;
            this.#onMove();
        }
    }

    // Rows that the scrolling has outrun stay in view, dimmed, until the right ones come.
    #placeRows() {
        const hidden = this.#top - this.#firstShown * ROW_HEIGHT;
        const most = Math.max(0, this.rows.childElementCount * ROW_HEIGHT - this.#box.clientHeight);
        const held = Math.max(0, Math.min(hidden, most));
        this.rows.style.translate = `0 ${-held}px`;
        this.rows.classList.toggle("outrun", held !== hidden);
    }
}
