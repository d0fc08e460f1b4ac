// A box that shows a live value, and lets the user type another without a refresh getting in the way.
import {element} from "./dom.js";

export class TextBox {
    input = element("input.value", {spellcheck: false, autocomplete: "off"});
    error = element("div.error", {hidden: true});
    #live = "";        // the game's value
    #isTyped = false;  // the box holds the user's text, which the game has not taken yet
    #sent = null;      // the text that is on its way
    #send;

    // `send(text)` throws if the game refuses it.
    constructor(send) {
        this.#send = send;
        this.input.onfocus = () => this.input.select();
        this.input.oninput = () => this.#setTyped(true);
        this.input.onblur = () => document.activeElement !== this.input && this.commit(); // not for another window
        this.input.addEventListener("keydown", (event) => {
            if (event.key === "Enter" && !event.isComposing)
                this.commit();
            else if (event.key === "Escape")
                this.#revert();
        });
    }

    // A box that has the focus goes on showing the game's value while all of it is selected. A caret holds it still.
    show(text) {
        const {input} = this, hasFocus = document.activeElement === input;
        const hasCaret = hasFocus && input.selectionEnd - input.selectionStart < input.value.length;
        this.#live = text;
        if (!this.#isTyped && !hasCaret && input.value !== text) {
            input.value = text;
            if (hasFocus)
                input.select();
        }
    }

    type(text) {
        this.input.value = text;
        this.#setTyped(true);
        return this.commit();
    }

    async commit() {
        const text = this.input.value;
        if (!this.#isTyped || text === this.#sent)
            return;
        this.#sent = text;
        try {
            await this.#send(text);
            if (this.input.value === text) {
                this.#setTyped(false);
                if (document.activeElement === this.input)
                    this.input.select();
            }
        } catch (error) {
            this.#showError(error.message);
        }
        this.#sent = null;
    }

    #revert() {
        this.#setTyped(false);
        this.input.value = this.#live;
        this.input.select();
    }

    #setTyped(isTyped) {
        this.#isTyped = isTyped;
        this.input.classList.toggle("typed", isTyped);
        this.#showError("");
    }

    #showError(message) {
        this.error.textContent = message;
        this.error.hidden = !message;
        this.input.ariaInvalid = String(Boolean(message));
    }
}
