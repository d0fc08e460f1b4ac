// Snapshots hold entities under their exact ids, relationships, the state stack, persistent resources and the clock.
// Restoring one replaces those, and keeps systems, queries, other resources and the observers at address 0.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

TECS_TAG(OnRestore); // an event at address 0, once the entities are back and the handlers have run

// Bytes of your own under a name.
typedef struct tecs_blob {
    const char *name;
    const void *data;
    size_t size;
} tecs_blob;

typedef struct tecs_save_options {
    tecs_types include, exclude; // save only the entities that have all of the first and none of the second
    const tecs_blob *blobs;
    size_t blob_count;
} tecs_save_options;

// `options` may be NULL. A save that fails leaves a buffer empty, and a file as it was: files are replaced atomically.
bool tecs_save(tecs_world *world, tecs_buffer *snapshot, const tecs_save_options *options);
bool tecs_save_file(tecs_world *world, const char *path, const tecs_save_options *options);

// A snapshot that is refused leaves the world as it was. While changes are staged, as in a system, the snapshot is
// checked at once and replaces the world at the barrier.
bool tecs_restore(tecs_world *world, const void *snapshot, size_t size);
bool tecs_restore_file(tecs_world *world, const char *path);

// Appends the checksum, which a restore then verifies, and replaces the file with the result unless `path` is NULL.
bool tecs_snapshot_write(const char *path, tecs_buffer *snapshot);

// Reads a file, and verifies its checksum, without restoring it.
bool tecs_snapshot_read(const char *path, tecs_buffer *snapshot);

// Finds a blob, whose data then points into the snapshot.
bool tecs_snapshot_blob(const void *snapshot, size_t size, const char *name, tecs_blob *blob);

// ---- What a restore dropped or could not match ----

// The lines of the latest restore, from 0; NULL past the last. They are there by the time of OnRestore.
const char *tecs_restore_note_at(const tecs_world *world, size_t index);

// Each line also goes to the world's handler, which by default passes it to tecs_log.
typedef void tecs_note_fn(tecs_world *world, const char *line, void *user);
void tecs_on_restore_note(tecs_world *world, tecs_note_fn *handler, void *user); // NULL: stay silent

// Adds a line, unless it is there already: from a handler, from `id_of`, or after the restore. A snapshot that is
// refused leaves no lines.
TECS_PRINTF(2) void tecs_restore_note(tecs_world *world, const char *format, ...);

// ---- Extending snapshots ----

// The format of the snapshot that is being checked, or else of the latest that was restored; 0 before the first.
uint32_t tecs_restore_version(const tecs_world *world);

// Keeps a blob in every snapshot. Each function is optional, and gives its cause to tecs_fail if it returns false.
typedef struct tecs_snapshot_handler {
    const char *name;
    bool (*save)(tecs_world *world, tecs_buffer *out, void *user); // appends to `out`

    // Called before anything changes, and may refuse the snapshot. Not called if the blob is absent.
    bool (*check)(tecs_world *world, const void *data, size_t size, void *user);

    // Called when the entities are back, before any query callback. `data` is NULL if the blob is absent.
    void (*load)(tecs_world *world, const void *data, size_t size, void *user);
    void *user;

    // True for a saved type whose values the handler carries over by itself. The restore notes no loss for those.
    bool (*adopts)(const char *type_name, void *user);

    // Called just before the entities are replaced. The entities with the TECS_DERIVED tag that it returns stay in
    // place, if the snapshot left out those very ones in the same order. `load` sees whether they did.
    const tecs_type *(*keeps)(tecs_world *world, const void *data, size_t size, void *user);
} tecs_snapshot_handler;

#define tecs_add_snapshot_handler(world, ...) \
    tecs_add_snapshot_handler_raw(world, TECS_OPTIONS_(tecs_snapshot_handler, __VA_ARGS__))
bool tecs_add_snapshot_handler_raw(tecs_world *world, const tecs_snapshot_handler *handler);

// A TECS_HANDLE, such as an image, is saved by name, since its id may differ in the next process. Id 0 means none.
typedef struct tecs_handle_names {
    const char *(*name_of)(uint32_t id, void *user); // NULL if there is no such id
    uint32_t (*id_of)(const char *name, void *user); // 0 after tecs_fail: the field is none, and the restore says why
    void *user;
} tecs_handle_names;

#define tecs_name_handles(world, T, ...) \
    tecs_name_handles_raw(world, TECS_TYPE(T), TECS_OPTIONS_(tecs_handle_names, __VA_ARGS__))
bool tecs_name_handles_raw(tecs_world *world, const tecs_type *type, const tecs_handle_names *names);

TECS_END_C
