// Buses: named groups of voices, each with a volume and a pause of its own.
#include "audio/audio.h"

#include <stdio.h>
#include <string.h>
#include <tecs/ecs.h>

void tecs_buses_init(tecs_audio *audio)
{
    static const char *const first_names[] = {[MASTER_BUS] = "master", [SOUND_BUS] = "sound", [MUSIC_BUS] = "music"};
    for (size_t i = 0; i < COUNT_OF(first_names); i++)
        tecs_bus_index(audio, first_names[i], -1);
    for (int i = 0; i < TECS_BUSES; i++)
        tecs_fader_set(&audio->mixer.buses[i].volume, 1, 0);
}

int tecs_bus_index(tecs_audio *audio, const char *name, int by_default)
{
    if (!name || !*name) {
        if (by_default < 0)
            tecs_fail("no bus was named");
        return by_default;
    }
    for (int i = 0; i < audio->bus_count; i++)
        if (!strcmp(audio->bus_names[i], name))
            return i;
    if (audio->bus_count == TECS_BUSES || strlen(name) >= sizeof *audio->bus_names) {
        tecs_fail("no bus \"%s\" can be made: there may be %d, with names of under %zu bytes", name, TECS_BUSES,
                  sizeof *audio->bus_names);
        return -1;
    }
    snprintf(audio->bus_names[audio->bus_count], sizeof *audio->bus_names, "%s", name);
    return audio->bus_count++;
}

// Returns NULL, after a report, or else the bus, with the device locked.
static tecs_mixer_bus *lock_bus(tecs_audio *audio, const char *name, const char *caller)
{
    int index = audio ? tecs_bus_index(audio, name, -1) : -1;
    if (audio && index < 0)
        tecs_report_error(audio->world, caller);
    if (index < 0)
        return NULL;
    tecs_audio_lock(audio);
    return &audio->mixer.buses[index];
}

static bool fade(tecs_world *world, const char *name, float volume, float seconds, const char *caller)
{
    tecs_audio *audio = tecs_audio_of(world, caller);
    tecs_mixer_bus *bus = lock_bus(audio, name, caller);
    if (!bus)
        return false;
    tecs_fader_set(&bus->volume, volume, seconds);
    tecs_audio_unlock(audio);
    return true;
}

static bool set_paused(tecs_world *world, const char *name, bool paused, const char *caller)
{
    tecs_audio *audio = tecs_audio_of(world, caller);
    tecs_mixer_bus *bus = lock_bus(audio, name, caller);
    if (!bus)
        return false;
    bus->paused = paused;
    tecs_audio_unlock(audio);
    return true;
}

bool tecs_set_bus_volume(tecs_world *world, const char *bus, float volume)
{
    return fade(world, bus, volume, 0, __func__);
}

bool tecs_fade_bus(tecs_world *world, const char *bus, float volume, float seconds)
{
    return fade(world, bus, volume, seconds, __func__);
}

float tecs_bus_volume(tecs_world *world, const char *bus)
{
    tecs_audio *audio = tecs_audio_of(world, __func__);
    const tecs_mixer_bus *found = lock_bus(audio, bus, __func__);
    if (!found)
        return 0;
    float volume = found->volume.target;
    tecs_audio_unlock(audio);
    return volume;
}

bool tecs_pause_bus(tecs_world *world, const char *bus)
{
    return set_paused(world, bus, true, __func__);
}

bool tecs_resume_bus(tecs_world *world, const char *bus)
{
    return set_paused(world, bus, false, __func__);
}
