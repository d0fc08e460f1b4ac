// Keeps a game's save folder in the browser's IndexedDB. A key is a path inside the folder, and its value is the file's
// bytes, or null for a folder. Only what the game changes is written, so two tabs of one game lose none of each
// other's files.
//
// A closing tab may abort its last transaction. So it also leaves those changes as notes in localStorage, which takes
// them at once but is small, and the next start stores them.
"use strict";

class SaveFolder {
    // Fills `folder` with what was saved, and stores each later change. `warn` hears of each failure.
    static async open(FS, folder, name, warn) {
        const saves = new SaveFolder(FS, folder, name, warn);
        FS.mkdirTree(folder);
        await saves.load().catch((error) => saves.loadError = error); // a game that never saves has nothing to warn of
        saves.watch();
        return saves;
    }

    constructor(FS, folder, name, warn) {
        Object.assign(this, {FS, name, warn, prefix: `${folder}/`});
        this.pending = new Set(); // the keys whose changes are not known to be stored
        this.changeCount = this.flushedCount = 0;
        this.stored = Promise.resolve(); // settles when the latest flush has ended
    }

    async load() {
        const result = (request) => new Promise((resolve, reject) => {
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
        });
        const opening = indexedDB.open(this.name, 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        this.database = await result(opening);
        await this.store(this.readNotes());

        const files = this.database.transaction("files").objectStore("files");
        const [keys, values] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
        keys.forEach((key, index) => {
            const path = this.prefix + key, bytes = values[index];
            this.FS.mkdirTree(bytes ? path.slice(0, path.lastIndexOf("/")) : path);
            if (bytes)
                this.FS.writeFile(path, bytes, {canOwn: true});
        });
    }

    // ---- Noticing changes ----

    // Every call of the C library that changes a file goes through one of these functions.
    watch() {
        const FS = this.FS;
        const pathsChanged = {
            mknod: (path) => [path],
            doTruncate: (stream, node) => [FS.getPath(node)],
            write: (stream) => [FS.getPath(stream.node)],
            rename: (from, to) => [from, to],
            unlink: (path) => [path],
            rmdir: (path) => [path],
        };
        for (const [name, pathsOf] of Object.entries(pathsChanged)) {
            const original = FS[name];
            FS[name] = (...parameters) => {
                const result = original(...parameters);
                pathsOf(...parameters).forEach((path) => this.notice(path));
                return result;
            };
        }
    }

    notice(given) {
        const parts = [];
        for (const part of (given.startsWith("/") ? given : `${this.FS.cwd()}/${given}`).split("/")) {
            if (part === "..")
                parts.pop();
            else if (part && part !== ".")
                parts.push(part);
        }
        const path = `/${parts.join("/")}`;
        if (path.startsWith(this.prefix)) {
            this.pending.add(path.slice(this.prefix.length));
            this.changeCount++;
        }
    }

    // Gives the pending keys, and those below them, with their values. A file that is gone has the value false.
    changes() {
        const FS = this.FS, changes = new Map();
        const add = (key) => {
            const path = this.prefix + key, exists = FS.analyzePath(path).exists;
            const isFolder = exists && FS.isDir(FS.stat(path).mode);
            changes.set(key, isFolder ? null : exists && FS.readFile(path));
            for (const name of isFolder ? FS.readdir(path) : [])
                if (name !== "." && name !== "..")
                    add(`${key}/${name}`);
        };
        this.pending.forEach(add);
        return changes;
    }

    // ---- Storing them ----

    // A frame's changes go into one transaction, so all of them last or none. After a failure, they go with the next.
    flush() {
        if (this.flushedCount === this.changeCount)
            return;
        const count = this.flushedCount = this.changeCount;
        this.stored = this.store(this.changes()).then(() => count === this.changeCount && this.pending.clear(), this.warn);
    }

    async store(changes) {
        if (this.loadError) // the game has not seen what it would overwrite
            throw this.loadError;
        if (!changes.size)
            return;
        const transaction = this.database.transaction("files", "readwrite", {durability: "strict"});
        const files = transaction.objectStore("files");
        for (const [key, value] of changes) {
            if (value !== null)
                files.delete(IDBKeyRange.bound(`${key}/`, `${key}0`, false, true)); // all below it: "0" follows "/"
            if (value === false)
                files.delete(key);
            else
                files.put(value, key);
        }
        transaction.commit();
        await new Promise((resolve, reject) => {
            transaction.oncomplete = resolve;
            transaction.onabort = () => reject(transaction.error);
        });
        for (const key of changes.keys())
            localStorage.removeItem(this.noteName(key));
    }

    // ---- The notes of a closing tab ----

    noteName(key) {
        return `${this.name}\n${key}`;
    }

    // Bytes are noted as a text with a character for each. If not all fit, the transaction alone must do.
    leaveNotes() {
        const changes = this.loadError ? new Map() : this.changes();
        const asText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
        try {
            for (const [key, value] of changes)
                localStorage.setItem(this.noteName(key), value ? `=${asText(value)}` : String(value));
        } catch {
            for (const key of changes.keys())
                localStorage.removeItem(this.noteName(key));
        }
    }

    readNotes() {
        const start = this.noteName(""), changes = new Map();
        const asBytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
        for (const name of Object.keys(localStorage).filter((each) => each.startsWith(start))) {
            const note = localStorage.getItem(name);
            changes.set(name.slice(start.length), note.startsWith("=") ? asBytes(note.slice(1)) : JSON.parse(note));
        }
        return changes;
    }
}
