// Lets the user drag the lines between the panes.
import {byId, onDrag} from "./dom.js";

for (const splitter of document.querySelectorAll(".splitter")) {
    const pane = byId(splitter.dataset.resizes), sign = pane === splitter.previousElementSibling ? 1 : -1;
    onDrag(splitter, () => {
        const {width, height} = pane.getBoundingClientRect();
        if (splitter.parentElement === byId("middle"))
            return (x, y) => pane.style.height = `${height + sign * y}px`;
        return (x) => pane.style.width = `${width + sign * x}px`;
    });
}
