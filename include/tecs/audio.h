// Sounds and music for a C game, from WAV, Ogg Vorbis, MP3 and FLAC files. Without a sound device, or headless, all of
// this works in silence. Times are in seconds, and neither the time scale nor a freeze affects them.
#pragma once

#include <tecs/ecs/builtin.h>

TECS_BEGIN_C

TECS_HANDLE(tecs_sound);

// Values beyond a range count as the nearest.
TECS_STRUCT(tecs_playback, (float, volume, 1), // from 0 to 1
            (float, pan),                      // from -1 at the left to 1 at the right
            (bool, loop),                      // between the file's loop points, or else all of it
            (float, pitch, 1),                 // from 0.125 to 8; 2 is an octave higher, and twice as quick
            (float, fade),                     // how long it takes to reach its volume
            (float, start),                    // where in the sound it begins
            (bool, paused),                    // it waits for tecs_voice_resume
            (tecs_string, bus),                // by default "sound", or "music" for music
            (int, limit),                      // the sound's oldest voices stop, so that at most so many play
            (tecs_entity, entity),             // it comes from this entity's place, as heard from the camera
            (float, range));                   // how far it carries from there; by default the view's longer side

// One playing of a sound or a stream. Once it has ended, the calls below ignore it.
typedef uint64_t tecs_voice;

// ---- Sounds, which are decoded once ----

tecs_sound tecs_sound_load(tecs_world *world, const char *path); // decodes all of it, once for each path
void tecs_sound_unload(tecs_world *world, tecs_sound sound);     // stops its voices, and frees its samples
double tecs_sound_duration(tecs_world *world, tecs_sound sound); // 0 unless it is loaded

// tecs_sound_play(world, jump, .volume = 0.5, .pan = -1). Gives 0 if 256 voices are playing already.
#define tecs_sound_play(world, sound, ...) \
    tecs_sound_play_raw(world, sound, (const tecs_playback *)TECS(tecs_playback, ##__VA_ARGS__).data)
tecs_voice tecs_sound_play_raw(tecs_world *world, tecs_sound sound, const tecs_playback *playback);

// The sound loops at the entity's place for as long as it has this and is within range. Write any field at any time.
TECS_COMPONENT(SoundEmitter2D, (tecs_sound, sound), (float, volume, 1), (float, pitch, 1), (float, range),
               (tecs_string, bus), TECS_REQUIRES(Transform2D));

// ---- Streams, which are decoded as they play. Up to 16 play at a time, the music included. ----

#define tecs_sound_stream(world, path, ...) \
    tecs_sound_stream_raw(world, path, (const tecs_playback *)TECS(tecs_playback, ##__VA_ARGS__).data)
tecs_voice tecs_sound_stream_raw(tecs_world *world, const char *path, const tecs_playback *playback);

// The music is the one stream that replaces its predecessor, which fades out during `fade`. The piece that is playing
// only takes the new options when it is asked for again, so it plays on when a reload runs the game's plugin.
#define tecs_music_play(world, path, ...) \
    tecs_music_play_raw(world, path, (const tecs_playback *)TECS(tecs_playback, ##__VA_ARGS__).data)
bool tecs_music_play_raw(tecs_world *world, const char *path, const tecs_playback *playback);
void tecs_music_stop(tecs_world *world);
bool tecs_music_playing(tecs_world *world);
tecs_voice tecs_music_voice(tecs_world *world); // 0 if there is no music

// ---- Voices ----

void tecs_voice_adjust(tecs_world *world, tecs_voice voice, float volume, float pan);
void tecs_voice_set_pitch(tecs_world *world, tecs_voice voice, float pitch);
void tecs_voice_fade(tecs_world *world, tecs_voice voice, float volume, float seconds);
void tecs_voice_fade_out(tecs_world *world, tecs_voice voice, float seconds); // and then stops it
void tecs_voice_stop(tecs_world *world, tecs_voice voice);
void tecs_voice_pause(tecs_world *world, tecs_voice voice);
void tecs_voice_resume(tecs_world *world, tecs_voice voice);
void tecs_voice_seek(tecs_world *world, tecs_voice voice, double seconds);

bool tecs_voice_playing(tecs_world *world, tecs_voice voice); // until it ends, even while it is paused
bool tecs_voice_paused(tecs_world *world, tecs_voice voice);
double tecs_voice_position(tecs_world *world, tecs_voice voice); // in the file, at its own speed
double tecs_voice_duration(tecs_world *world, tecs_voice voice); // likewise

// ---- Buses. One exists from its first mention, and "master" lies over all others. There may be 32. ----

bool tecs_set_bus_volume(tecs_world *world, const char *bus, float volume); // from 0 to 1, which is the default
bool tecs_fade_bus(tecs_world *world, const char *bus, float volume, float seconds);
float tecs_bus_volume(tecs_world *world, const char *bus); // the one that it has or is fading to
bool tecs_pause_bus(tecs_world *world, const char *bus);   // also the voices that start on it later
bool tecs_resume_bus(tecs_world *world, const char *bus);

TECS_END_C
