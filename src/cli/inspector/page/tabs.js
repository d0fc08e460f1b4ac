// Shows one panel of each row of tabs, and holds the filter of the lower ones.
import {byId} from "./dom.js";
import {refreshAll} from "./poll.js";

export function showTab(id) {
    const wanted = document.querySelector(`[role=tab][aria-controls=${id}]`);
    for (const tab of wanted.parentElement.querySelectorAll("[role=tab]")) {
        tab.ariaSelected = String(tab === wanted);
        byId(tab.getAttribute("aria-controls")).hidden = tab !== wanted;
    }
    wanted.parentElement.querySelectorAll("input").forEach((filter) => filter.value = "");
    refreshAll();
}

export const filterText = () => byId("filter").value.trim();

export const passesFilter = (text) => text.toLowerCase().includes(filterText().toLowerCase());

for (const tab of document.querySelectorAll("[role=tab]"))
    tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
byId("filter").oninput = refreshAll;
showTab("systems");
showTab("entity");
