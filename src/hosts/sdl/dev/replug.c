// Putting a new build of the game's code in the place of the running one.
#include "base/assert.h"
#include "base/hash.h"
#include "hosts/sdl/dev/dev_host.h"
#include "hosts/sdl/dev/static_migration.h"

#include <tecs/ecs/replug.h>

static uint64_t hash_and_clear(const char **text)
{
    uint64_t hash = *text ? tecs_hash_text(*text) : 0;
    *text = NULL;
    return hash;
}

// The strings of each build lie at other addresses, so they are hashed by their text.
dev_settings tecs_dev_settings(const tecs_config *given)
{
    tecs_config config;
    memcpy(&config, given, sizeof config);
    config.game = NULL;
    uint64_t texts[TECS_LAYERS + 6] = {
        hash_and_clear(&config.identity), hash_and_clear(&config.root), hash_and_clear(&config.window.title),
        hash_and_clear(&config.hot_reload.snapshot_path), hash_and_clear(&config.hot_reload.stamp_path)};
    for (int layer = 0; layer <= TECS_LAYERS; layer++)
        texts[5 + layer] = hash_and_clear(&config.render.layers[layer].name);
    return (dev_settings){given->game, tecs_hash(&config, sizeof config) + tecs_hash(texts, sizeof texts)};
}

static void probe_settings(void *user)
{
    dev_host *host = user;
    host->probed_settings = (dev_settings){0};
    if (!setjmp(host->probe_done))
        host->probed_library->main(host->argc, host->argv);
}

static void run_plugin(void *user)
{
    dev_host *host = user;
    tecs_add_plugin(host->sdl.world, host->settings.game);
}

// Runs the plugin, after tecs_replug_begin. Returns false if the world cannot go on with what the plugin did.
static bool finish_plugging(dev_host *host, dev_condition on_fault)
{
    bool succeeded = tecs_replug_end(host->sdl.world, tecs_dev_run_guarded(host, run_plugin, on_fault));
    memcpy(host->library.after_plugin, host->library.data.start, host->library.data.size);
    return succeeded;
}

void tecs_dev_plug(dev_host *host)
{
    tecs_replug_begin(host->sdl.world);
    finish_plugging(host, STARTUP_FAULTED);
}

static const tecs_library *old_library_at(const dev_host *host, const tecs_library *old, size_t index)
{
    return index < host->old_library_count ? &host->old_libraries[index] : old;
}

// Copies into the new build the statics that the game has changed in all older ones: since they were loaded, or since
// their plugin ran.
static void copy_changed_statics(const dev_host *host, const tecs_library *old, const tecs_library *new_library,
                                 bool since_plugin)
{
    for (size_t i = 0; i <= host->old_library_count; i++) {
        const tecs_library *from = old_library_at(host, old, i);
        tecs_migrate_statics(&(tecs_static_migration){from, new_library}, from->data.start,
                             since_plugin ? from->after_plugin : from->loaded, new_library->data.start);
    }
}

// If the list is full, its oldest library is closed to make room.
static void close_migrated_libraries(dev_host *host, tecs_library *old)
{
    size_t kept = 0;
    for (size_t i = 0; i < host->old_library_count; i++)
        if (tecs_mark_migrated(&host->old_libraries[i], &host->library) ||
            host->old_library_count - i == COUNT_OF(host->old_libraries))
            tecs_library_close(&host->old_libraries[i]);
        else
            host->old_libraries[kept++] = host->old_libraries[i];
    host->old_library_count = kept;
    ASSERT(kept < COUNT_OF(host->old_libraries));
    if (tecs_mark_migrated(old, &host->library))
        tecs_library_close(old);
    else
        host->old_libraries[host->old_library_count++] = *old;
}

// The new plugin runs with the old build's statics. Where it then sets one that the game has changed during play, the
// game's value wins.
static void switch_to_new_library(dev_host *host, const tecs_library *old)
{
    tecs_static_migration migration = {old, &host->library};
    tecs_report_lost_statics(&migration);
    tecs_rebind(host->sdl.world, tecs_migrate_pointer, &migration);
    tecs_app_rebind_parts(host->sdl.app, tecs_migrate_pointer, &migration);

    host->settings = host->probed_settings;
    tecs_dev_set_condition(host, RUNNING);
    for (size_t i = 0; i <= host->old_library_count; i++)
        if (!tecs_redirect_functions(&(tecs_static_migration){old_library_at(host, old, i), &host->library}))
            tecs_dev_restart(host->session, tecs_error());
    if (!finish_plugging(host, PLUGIN_FAULTED))
        tecs_dev_restart(host->session, tecs_error());
    copy_changed_statics(host, old, &host->library, true);

    if (host->condition == PLUGIN_FAULTED) { // the old plugin is still the last that ran to its end
        memcpy(host->library.after_plugin, host->library.loaded, host->library.data.size);
        tecs_migrate_statics(&migration, old->after_plugin, old->loaded, host->library.after_plugin);
    } else if (!tecs_dev_restarting(host->session)) {
        puts("[tecs dev] reloaded code");
        tecs_dev_report_misses(host);
    }
}

void tecs_dev_replug(dev_host *host, const char *path)
{
    tecs_library old = host->library, next;
    if (!tecs_library_open(&next, path)) {
        tecs_dev_refuse(host->session, tecs_error());
        return;
    }
    if (next.base == old.base) { // this build is running already
        tecs_library_close(&next);
        return;
    }
    copy_changed_statics(host, &old, &next, false);
    host->probed_library = &next;
    bool probed = tecs_dev_run_guarded(host, probe_settings, PLUGIN_FAULTED);
    host->probed_library = NULL;
    if (probed && (!host->probed_settings.game || host->probed_settings.rest != host->settings.rest))
        tecs_dev_restart(host->session, "the settings of TECS_MAIN changed");
    else if (probed && !tecs_replug_begin(host->sdl.world))
        tecs_dev_restart(host->session, tecs_error());
    if (!probed || tecs_dev_restarting(host->session)) {
        tecs_library_close(&next);
        return;
    }
    host->library = next;
    switch_to_new_library(host, &old);
    close_migrated_libraries(host, &old);
}
