// Keeps a game's save folder in the browser's IndexedDB. A key is a path inside the folder, and its value is the file's
// bytes, or null for a folder. Only what the game changes is written, so two tabs of one game lose none of each
// other's files.
"use strict";

class SaveFolder {
    // Fills `folder` with what was saved, and stores each later change. `warn` hears of each failure.
    static async open(FS, folder, name, warn) {
        const saves = new SaveFolder(FS, folder, warn);
        FS.mkdirTree(folder);
        try {
            await saves.load(name);
            saves.watch();
        } catch (error) {
            saves.watch(() => warn(error)); // a game that never saves has nothing to warn of
        }
        return saves;
    }

    constructor(FS, folder, warn) {
        this.FS = FS;
        this.prefix = `${folder}/`;
        this.warn = warn;
        this.changed = new Set();
        this.unstored = []; // the keys of failed transactions
        this.stored = Promise.resolve(); // settles when all that flush() has taken is on the disk
    }

    async load(name) {
        const result = (request) => new Promise((resolve, reject) => {
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
        });
        const opening = indexedDB.open(name, 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        this.database = await result(opening);

        const files = this.database.transaction("files").objectStore("files");
        const [keys, values] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
        keys.forEach((key, index) => {
            const path = this.prefix + key, bytes = values[index];
            this.FS.mkdirTree(bytes ? path.slice(0, path.lastIndexOf("/")) : path);
            if (bytes)
                this.FS.writeFile(path, bytes, {canOwn: true});
        });
    }

    // Every call of the C library that changes a file goes through one of these functions.
    watch(onChange = (key) => this.changed.add(key)) {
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
                for (const given of pathsOf(...parameters)) {
                    const path = SaveFolder.normalise(given, FS.cwd());
                    if (path.startsWith(this.prefix))
                        onChange(path.slice(this.prefix.length));
                }
                return result;
            };
        }
    }

    static normalise(path, cwd) {
        const parts = [];
        for (const part of (path.startsWith("/") ? path : `${cwd}/${path}`).split("/")) {
            if (part === "..")
                parts.pop();
            else if (part && part !== ".")
                parts.push(part);
        }
        return `/${parts.join("/")}`;
    }

    // Stores a frame's changes in one transaction, so that all of them last or none. After a failure, they are tried
    // again along with the next change.
    flush() {
        if (!this.changed.size)
            return;
        const keys = new Set([...this.unstored, ...this.changed]);
        this.changed.clear();
        this.unstored = [];
        this.stored = this.store(keys).catch((error) => {
            this.unstored.push(...keys);
            this.warn(error);
        });
    }

    store(keys) {
        return new Promise((resolve, reject) => {
            const transaction = this.database.transaction("files", "readwrite", {durability: "strict"});
            transaction.oncomplete = resolve;
            transaction.onabort = () => reject(transaction.error);
            for (const key of keys)
                this.mirror(transaction.objectStore("files"), key);
            transaction.commit(); // now, since the page may be closing
        });
    }

    mirror(files, key) {
        const FS = this.FS, path = this.prefix + key;
        if (!FS.analyzePath(path).exists) {
            files.delete(key);
            files.delete(IDBKeyRange.bound(`${key}/`, `${key}0`, false, true)); // "0" follows "/"
        } else if (FS.isDir(FS.stat(path).mode)) {
            files.put(null, key);
            for (const name of FS.readdir(path))
                if (name !== "." && name !== "..")
                    this.mirror(files, `${key}/${name}`);
        } else {
            files.put(FS.readFile(path), key);
        }
    }
}
