// Makes and updates elements. Text only ever becomes text nodes here, so nothing from the game is read as markup.

export const byId = (id) => document.getElementById(id);

// `name` is a tag and its classes, as "span.count". A property with a dash in its name is set as an attribute.
export function element(name, properties = {}, ...children) {
    const [tag, ...classes] = name.split(".");
    const made = document.createElement(tag);
    made.classList.add(...classes);
    for (const [key, value] of Object.entries(properties)) {
        if (key.includes("-"))
            made.setAttribute(key, value);
        else
            made[key] = value;
    }
    made.append(...children);
    return made;
}

// A button that shows one of the icons of style.css.
export function iconButton(icon, title, onclick) {
    return element(`button.icon.${icon}`, {type: "button", title, "aria-label": title, onclick});
}

// Leaves equal text alone, since replacing it would clear the user's selection.
export function setText(target, text) {
    if (target.textContent !== String(text))
        target.textContent = text;
}

const viewsOf = new WeakMap();

// Makes `parent` show one view for each item. A view is {root, update(item)}, and `create(item)` makes it when its key
// first appears. Views stay in the document for as long as their keys do, so they keep the focus and what was typed.
export function showItems(parent, items, keyOf, create) {
    const old = viewsOf.get(parent) ?? new Map(), views = new Map();
    for (const item of items) {
        let key = keyOf(item);
        while (views.has(key))
            key += "+";
        const view = old.get(key) ?? create(item);
        view.update(item);
        views.set(key, view);
    }
    for (const [key, view] of old) {
        if (!views.has(key))
            view.root.remove();
    }
    let next = parent.firstChild;
    for (const {root} of views.values()) {
        if (root.contains(document.activeElement)) { // moving it would take the focus away, so the others move
            while (next !== root) {
                next = next.nextSibling;
                next.previousSibling.remove();
            }
        }
        if (root === next)
            next = root.nextSibling;
        else
            parent.insertBefore(root, next);
    }
    viewsOf.set(parent, views);
}

// `begin()` is called as a drag begins, and gives a function to call with the pointer's distance from there: (x, y).
export function onDrag(handle, begin) {
    handle.onpointerdown = (start) => {
        if (start.button !== 0)
            return;
        const move = begin();
        start.preventDefault();
        handle.setPointerCapture(start.pointerId);
        handle.onpointermove = (event) => move(event.clientX - start.clientX, event.clientY - start.clientY);
    };
    handle.onlostpointercapture = () => handle.onpointermove = null;
}

// Calls `action` for a key that is pressed anywhere but in a control that takes that key itself.
export function onShortcut(key, action) {
    const owners = key === " " ? "input:not([type=range]), select, button:focus-visible, summary"
                               : "input:not([type=range], [type=checkbox]), select";
    addEventListener("keydown", (event) => {
        if (event.key.toLowerCase() === key && !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches(owners)) {
            event.preventDefault();
            action();
        }
    });
}
