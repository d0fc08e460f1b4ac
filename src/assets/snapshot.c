// Saves assets by name, and restores them.
//
// An asset from a file is saved as its name, and a restore loads today's file.
//
// One that the game made in code is saved as its name, a zero, a byte for `changed`, and its kind's definition. A
// restore makes it again from that. The exception is an asset that the game has also made in this process, if neither
// version was changed after its creation: then today's code wins, as today's file would.
//
// A snapshot's names hold no zeros, so the bytes 0 and 1 are written as ESCAPE followed by 1 and 2.
#include "assets/snapshot.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "ecs/world.h"

#include <string.h>
#include <tecs/ecs/replug.h>
#include <tecs/ecs/snapshot.h>

enum {
    ESCAPE = 1,
    MAX_DEPTH = 8, // definitions within definitions: a sheet's has its image's, which has its material maps'
};

void tecs_asset_define(const tecs_world *world, tecs_asset *asset, uint64_t digest)
{
    bool is_edit = world && tecs_replugging(world); // an edit of the game's source is not a change in play
    asset->changed |= asset->digest && digest != asset->digest && !is_edit;
    asset->digest = digest;
    asset->restored = false;
}

bool tecs_asset_in_play(const tecs_world *world)
{
    return world && !tecs_replugging(world) && (world->schedule.running || tecs_time(world)->frames);
}

// ---- Saving ----

bool tecs_definition_put_asset(tecs_buffer *out, tecs_asset *asset)
{
    const char *name = asset ? tecs_asset_saved_name(asset) : "";
    return name && tecs_append_text(out, name);
}

static bool escape(const uint8_t *bytes, size_t size, tecs_buffer *out)
{
    size_t length = size;
    for (size_t i = 0; i < size; i++)
        length += bytes[i] <= ESCAPE;
    out->size = 0;
    uint8_t *next = tecs_buffer_extend(out, length + 1);
    if (!next)
        return false;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] <= ESCAPE)
            *next++ = ESCAPE;
        *next++ = bytes[i] + (bytes[i] <= ESCAPE);
    }
    *next = 0;
    return true;
}

static bool write_saved_name(tecs_asset *asset)
{
    tecs_buffer plain = {0};
    bool ok = tecs_append_text(&plain, asset->name) && tecs_buffer_append(&plain, &asset->changed, 1);
    size_t header = plain.size;
    asset->writing_name = true;
    ok = ok && asset->store->kind->write_definition(asset, &plain);
    asset->writing_name = false;
    ok = ok && escape(plain.data, plain.size > header ? plain.size : strlen(asset->name), &asset->saved_name);
    tecs_buffer_free(&plain);
    asset->saved_revision = tecs_asset_clock();
    return ok;
}

const char *tecs_asset_saved_name(tecs_asset *asset)
{
    if (!asset->store->kind->write_definition || asset->writing_name)
        return asset->name;
    bool is_current = asset->saved_name.size && asset->saved_revision == tecs_asset_clock();
    if (is_current || write_saved_name(asset))
        return (const char *)asset->saved_name.data;
    asset->saved_name.size = 0;
    return NULL;
}

// ---- Restoring ----

static bool fail_damaged(void)
{
    return tecs_fail("its definition in the snapshot is damaged");
}

bool tecs_definition_take(tecs_span *from, void *out, size_t size)
{
    return tecs_span_read(from, out, size) || fail_damaged();
}

bool tecs_definition_take_text(tecs_span *from, const char **text)
{
    *text = tecs_span_text(from);
    return *text || fail_damaged();
}

// A zero follows the bytes, which `size` does not count.
static bool unescape(const char *text, tecs_buffer *out)
{
    if (!tecs_append_text(out, text))
        return false;
    out->size = 0;
    for (const uint8_t *next = (const uint8_t *)text; *next; next++)
        out->data[out->size++] = *next == ESCAPE && next[1] ? *++next - 1 : *next;
    out->data[out->size] = 0;
    return true;
}

static bool restore_definition(tecs_world *world, tecs_asset *asset, const char *saved_name, tecs_span from)
{
    static _Thread_local int depth;
    uint8_t changed = 0;
    if (!tecs_definition_take(&from, &changed, 1))
        return false;
    if (!asset->store->kind->read_definition || depth == MAX_DEPTH)
        return fail_damaged();
    if (asset->state == ASSET_LOADED) {
        if (!changed && !asset->changed && !asset->restored)
            return true;
        const char *current = tecs_asset_saved_name(asset);
        if (current && strcmp(current, saved_name) == 0) // as at each step of a rollback
            return true;
    }
    depth++;
    bool read = asset->store->kind->read_definition(world, asset, &from);
    depth--;
    if (asset->state != ASSET_LOADED) // the game may still define it, for the first time
        asset->digest = 0;
    asset->changed = changed;
    asset->restored = true;
    tecs_asset_touch(asset);
    return read;
}

void *tecs_asset_restore(tecs_world *world, tecs_assets *store, const char *saved_name)
{
    tecs_buffer plain = {0};
    tecs_asset *asset = unescape(saved_name, &plain) ? tecs_asset_reserve(store, (const char *)plain.data) : NULL;
    if (asset) {
        size_t length = strlen(asset->name);
        tecs_span definition = {plain.data + length + 1, length < plain.size ? plain.size - length - 1 : 0};
        bool restored = length < plain.size ? restore_definition(world, asset, saved_name, definition)
                                            : asset->state == ASSET_LOADED || tecs_asset_recreate(world, asset);
        if (!restored)
            tecs_restore_note(world, "the %s \"%s\" %s: %s", store->kind->noun, asset->name,
                              asset->state == ASSET_LOADED ? "is not as it was saved" : "is missing", tecs_error());
    }
    tecs_buffer_free(&plain);
    return asset;
}

// ---- Joining a world's snapshots ----

typedef struct binding {
    tecs_world *world;
    tecs_assets *store;
} binding;

static const char *name_of(uint32_t id, void *user)
{
    const binding *bound = user;
    tecs_asset *asset = tecs_asset_at(bound->store, id);
    return asset ? tecs_asset_saved_name(asset) : NULL;
}

static uint32_t id_of(const char *saved_name, void *user)
{
    const binding *bound = user;
    const tecs_asset *asset = tecs_asset_restore(bound->world, bound->store, saved_name);
    return asset ? asset->id : 0;
}

bool tecs_assets_name_handles(tecs_world *world, tecs_assets *store, const tecs_type *type)
{
    binding *bound = tecs_attached(world, type->name);
    if (!bound) {
        if (!(bound = tecs_malloc(sizeof *bound)))
            return tecs_out_of_memory(type->name) || tecs_report_error(world, NULL);
        *bound = (binding){world, store};
        if (!tecs_attach(world, type->name, bound, tecs_free)) {
            tecs_free(bound);
            return false;
        }
    }
    return tecs_name_handles_raw(world, type, &(tecs_handle_names){name_of, id_of, bound});
}

tecs_assets *tecs_assets_of_handle(const tecs_world *world, const tecs_type *type)
{
    const tecs_component *handle = tecs_component_named(world, type->name);
    return handle && handle->handle_names.name_of == name_of ? ((binding *)handle->handle_names.user)->store : NULL;
}
