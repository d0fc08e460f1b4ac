// F5 marks the start of a loop, then its end, and then leaves it. A loop puts the world back and replays the input.
#include "native/dev/host.h"

#include <tecs/ecs/snapshot.h>

// A replay hides the keyboard from the game's input, so the key is taken from SDL.
static int watch_key(void *loop, SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F5 && !event->key.repeat)
        ((dev_loop *)loop)->asked = true;
    return 0;
}

void tecs_dev_install_loop(dev_host *host)
{
    if (host->native.window)
        SDL_AddEventWatch(watch_key, &host->loop);
}

static bool mark(dev_host *host)
{
    tecs_path tape;
    return tecs_path_join(&tape, host->root.text, ".tecs/loop") &&
           tecs_save(host->native.world, &host->loop.snapshot, NULL) && tecs_app_mark(host->native.app, tape.text);
}

static bool go_back(dev_host *host)
{
    tecs_native *native = &host->native;
    native->wanted_width = native->width;
    native->wanted_height = native->height;
    return tecs_app_rewind(native->app) &&
           tecs_restore(native->world, host->loop.snapshot.data, host->loop.snapshot.size);
}

static void leave(dev_host *host, const char *why)
{
    tecs_app_leave_loop(host->native.app);
    host->loop.stage = LOOP_OFF;
    printf("[tecs dev] left the loop%s%s\n", *why ? ": " : "", why);
}

void tecs_dev_follow_loop(dev_host *host)
{
    dev_loop *loop = &host->loop;
    bool asked = loop->asked, going = true;
    loop->asked = false;
    if (asked && loop->stage == LOOP_OFF) {
        puts("[tecs dev] recording a loop; F5 plays it");
        loop->stage = LOOP_RECORDING;
        going = mark(host);
    } else if (asked && loop->stage == LOOP_RECORDING) {
        puts("[tecs dev] playing the loop; F5 leaves it");
        loop->stage = LOOP_PLAYING;
        going = go_back(host);
    } else if (asked) {
        leave(host, "");
    } else if (loop->stage == LOOP_PLAYING && tecs_app_played_out(host->native.app)) {
        going = go_back(host);
    }
    if (!going)
        leave(host, tecs_error());
}
