// The entity tree as a numbered list of rows. It holds only the unfolded entities, and fetches the rows that are asked for.
import {ask, askOrRefusal} from "./requests.js";

export const MOST_COUNTED = 100_000; // a row of `query` counts no more children than this

// A list of siblings: the roots, the matches of a search, or the children of an unfolded entity.
export class Branch {
    count = 0;            // of the siblings, when they were last seen
    index = 0;            // of their parent among its own siblings, likewise
    unfolded = new Map(); // a branch for each unfolded sibling, by its id

    // `conditions` are those of the request `query`.
    constructor(conditions, depth = 0) {
        this.conditions = conditions;
        this.depth = depth;
    }

    get rowCount() {
        return this.rowOf(Infinity);
    }

    // The number of a sibling's row, counted from this branch's first.
    rowOf(index) {
        const above = [...this.unfolded.values()].filter((branch) => branch.index < index);
        return above.reduce((sum, branch) => sum + branch.rowCount, Math.min(index, this.count));
    }

    unfold(id, index) {
        if (!this.unfolded.has(id))
            this.unfolded.set(id, new Branch({parent: id}, this.depth + 1));
        return Object.assign(this.unfolded.get(id), {index});
    }

    // Unfolds the ancestors of an entity as `get` describes it, and gives the number of its row.
    unfoldTo({ancestors, index}) {
        const [next = {index}, ...rest] = ancestors;
        this.count = Math.max(this.count, next.index + 1);
        const inside = next.id ? 1 + this.unfold(next.id, next.index).unfoldTo({ancestors: rest, index}) : 0;
        return this.rowOf(next.index) + inside;
    }

    // Gives the rows from `from` and before `to`, each as {entity, branch, index}.
    async read(from, to) {
        const offset = this.#siblingAt(from);
        const {total, entities} = await ask("query", {...this.conditions, offset, limit: Math.min(to - from + 1, 1000)});
        this.count = total;
        await this.#follow(entities, offset);

        const parts = [];
        let row = this.rowOf(offset);
        for (const [i, entity] of entities.entries()) {
            if (row >= from && row < to)
                parts.push({entity, branch: this, index: offset + i});
            row++;
            const children = this.unfolded.get(entity.id);
            if (children && row < to && row + children.rowCount > from)
                parts.push(children.read(Math.max(0, from - row), to - row));
            row += children?.rowCount ?? 0;
        }
        return (await Promise.all(parts)).flat().slice(0, to - from); // a branch may have grown since it was counted
    }

    // The index of the sibling that has this row, or whose descendant has it.
    #siblingAt(row) {
        let descendants = 0;
        for (const branch of [...this.unfolded.values()].sort((a, b) => a.index - b.index)) {
            if (row <= branch.index + descendants)
                break;
            descendants += branch.rowCount;
            if (row <= branch.index + descendants)
                return branch.index;
        }
        return row - descendants;
    }

    // Siblings come and go, which moves the unfolded ones. Those that are missing from their place are looked up.
    #follow(entities, offset) {
        return Promise.all([...this.unfolded].map(async ([id, branch]) => {
            const found = entities.findIndex((entity) => entity.id === id);
            if (found >= 0) {
                const {children} = entities[found];
                branch.index = offset + found;
                branch.count = children < MOST_COUNTED ? children : Math.max(children, branch.count);
            } else if (branch.index >= this.count || branch.index >= offset && branch.index < offset + entities.length) {
                const {refusal, parent, index} = await askOrRefusal("get", {entity: id, types: [], indexes: true});
                if (refusal || (parent ?? undefined) !== this.conditions.parent)
                    this.unfolded.delete(id);
                else
                    branch.index = index;
            }
        }));
    }
}
