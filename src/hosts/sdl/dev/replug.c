// Putting a new build of the game's code in the place of the running one.
#include "base/hash.h"
#include "hosts/sdl/dev/host.h"
#include "hosts/sdl/dev/static_migration.h"

#include <tecs/ecs/replug.h>
#include <tecs/tiled.h>

static uint64_t take_text(const char **text)
{
    uint64_t hash = *text ? tecs_hash_text(*text) : 0;
    *text = NULL;
    return hash;
}

dev_settings tecs_dev_settings(const tecs_config *given)
{
    tecs_config config;
    memcpy(&config, given, sizeof config);
    config.game = NULL;
    uint64_t texts[TECS_LAYERS + 6] = {take_text(&config.identity), take_text(&config.root),
                                       take_text(&config.window.title), take_text(&config.hot_reload.snapshot_path),
                                       take_text(&config.hot_reload.stamp_path)};
    for (int layer = 0; layer <= TECS_LAYERS; layer++)
        texts[5 + layer] = take_text(&config.render.layers[layer].name);
    return (dev_settings){given->game, tecs_hash(&config, sizeof config) + tecs_hash(texts, sizeof texts)};
}

static void ask_for_settings(void *user)
{
    dev_host *host = user;
    host->answer = (dev_settings){0};
    if (!setjmp(host->answered))
        host->asking->main(host->argc, host->argv);
}

static void run_plugin(void *user)
{
    dev_host *host = user;
    tecs_add_plugin(host->native.world, host->settings.game);
}

// After tecs_replug_begin. False if the world cannot go on with what the plugin did.
static bool finish_plugging(dev_host *host, dev_condition on_fault)
{
    bool plugged = tecs_replug_end(host->native.world, tecs_dev_attempt(host, run_plugin, on_fault));
    memcpy(host->library.plugged, host->library.data.start, host->library.data.size);
    return plugged;
}

void tecs_dev_plug(dev_host *host)
{
    tecs_replug_begin(host->native.world);
    finish_plugging(host, UNSTARTED);
}

static const tecs_library *predecessor(const dev_host *host, const tecs_library *old, size_t index)
{
    return index < host->elder_count ? &host->elders[index] : old;
}

// Gives `heir` what the game has changed in the old build and its elders, since they were loaded or since their plugin
// ran.
static void inherit(const dev_host *host, const tecs_library *old, const tecs_library *heir, bool since_plugin)
{
    for (size_t i = 0; i <= host->elder_count; i++) {
        const tecs_library *from = predecessor(host, old, i);
        tecs_succession_keep(&(tecs_succession){from, heir}, from->data.start,
                             since_plugin ? from->plugged : from->loaded, heir->data.start);
    }
}

static void retire(dev_host *host, tecs_library *old)
{
    size_t kept = 0;
    for (size_t i = 0; i < host->elder_count; i++)
        if (tecs_succession_settle(&host->elders[i], &host->library) || host->elder_count - i == COUNT_OF(host->elders))
            tecs_library_close(&host->elders[i]);
        else
            host->elders[kept++] = host->elders[i];
    host->elder_count = kept;
    if (tecs_succession_settle(old, &host->library))
        tecs_library_close(old);
    else
        host->elders[host->elder_count++] = *old;
}

// The plugin sees the old build's state, and what it then sets gives way to what the game has changed since.
static void take_over(dev_host *host, const tecs_library *old)
{
    tecs_succession succession = {old, &host->library};
    tecs_succession_report(&succession);
    tecs_rebind(host->native.world, tecs_succession_moved, &succession);
    tecs_tiled_rebind(host->native.world, tecs_succession_moved, &succession);

    host->settings = host->answer;
    tecs_dev_set_condition(host, RUNNING);
    for (size_t i = 0; i <= host->elder_count; i++)
        if (!tecs_succession_redirect(&(tecs_succession){predecessor(host, old, i), &host->library}))
            tecs_dev_restart(host->session, tecs_error());
    if (!finish_plugging(host, UNPLUGGED))
        tecs_dev_restart(host->session, tecs_error());
    inherit(host, old, &host->library, true);

    if (host->condition == UNPLUGGED) { // so the last plugin that ran to its end is still the old one
        memcpy(host->library.plugged, host->library.loaded, host->library.data.size);
        tecs_succession_keep(&succession, old->plugged, old->loaded, host->library.plugged);
    } else if (!tecs_dev_restarting(host->session)) {
        puts("[tecs dev] reloaded code");
        tecs_dev_tell_misses(host);
    }
}

void tecs_dev_replug(dev_host *host, const char *path)
{
    tecs_library old = host->library, next;
    if (!tecs_library_open(&next, path)) {
        tecs_dev_refuse(host->session, tecs_error());
        return;
    }
    if (next.base == old.base) { // the build that is running
        tecs_library_close(&next);
        return;
    }
    inherit(host, &old, &next, false);
    host->asking = &next;
    bool answered = tecs_dev_attempt(host, ask_for_settings, UNPLUGGED);
    host->asking = NULL;
    if (answered && (!host->answer.game || host->answer.rest != host->settings.rest))
        tecs_dev_restart(host->session, "the settings of TECS_MAIN changed");
    else if (answered && !tecs_replug_begin(host->native.world))
        tecs_dev_restart(host->session, tecs_error());
    if (!answered || tecs_dev_restarting(host->session)) {
        tecs_library_close(&next);
        return;
    }
    host->library = next;
    take_over(host, &old);
    retire(host, &old);
}
