// Sounds and music for a C game, from WAV and Ogg files. Without a sound device, or headless, all of this works in
// silence.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_sound);

// A volume goes from 0 to 1, and a pan from -1 at the left to 1 at the right. Values beyond count as the nearest.
TECS_STRUCT(tecs_playback, (float, volume, 1), (float, pan), (bool, loop));

// One playing of a sound. Once it has ended, the calls below ignore it.
typedef uint64_t tecs_voice;

tecs_sound tecs_sound_load(tecs_world *world, const char *path); // decodes all of it, once for each path
void tecs_sound_unload(tecs_world *world, tecs_sound sound);     // stops its voices, and frees its samples

// tecs_sound_play(world, jump, .volume = 0.5, .pan = -1). Gives 0 if 256 voices are playing already.
#define tecs_sound_play(world, sound, ...) \
    tecs_sound_play_raw(world, sound, (const tecs_playback *)TECS(tecs_playback, ##__VA_ARGS__).data)
tecs_voice tecs_sound_play_raw(tecs_world *world, tecs_sound sound, const tecs_playback *playback);

void tecs_voice_adjust(tecs_world *world, tecs_voice voice, float volume, float pan);
void tecs_voice_stop(tecs_world *world, tecs_voice voice);
bool tecs_voice_playing(tecs_world *world, tecs_voice voice);

// Music is decoded as it plays, one piece at a time. The piece that is playing only takes the new options when it
// is asked for again, so it plays on when a reload runs the game's plugin.
#define tecs_music_play(world, path, ...) \
    tecs_music_play_raw(world, path, (const tecs_playback *)TECS(tecs_playback, ##__VA_ARGS__).data)
bool tecs_music_play_raw(tecs_world *world, const char *path, const tecs_playback *playback);
void tecs_music_stop(tecs_world *world);
bool tecs_music_playing(tecs_world *world);

TECS_END_C
