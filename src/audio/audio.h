// A world's sounds and music. The host supplies only the device, which pulls samples from the mixer.
#pragma once

#include "assets/registry.h"
#include "audio/mixer.h"
#include "ecs/part.h"

#include <tecs/ecs/query.h>

// The host's sound output. Without one, as in a headless run, this is {0} and all works in silence.
typedef struct tecs_audio_device {
    void (*open)(void *user); // called before anything plays, so that a silent game never opens a device
    void (*lock)(void *user); // keeps the device from calling tecs_mixer_mix until `unlock`
    void (*unlock)(void *user);
    void *user;
} tecs_audio_device;

// What the game's thread knows about the track of the same index. The mixer never reads this.
typedef struct tecs_voice_record {
    tecs_voice voice; // the latest on that track. Modulo TECS_TRACKS it is the index, and later voices are larger.
    uint32_t sound;   // 0 for a stream
    tecs_entity entity;
    float range;
    bool is_music;
    bool is_emitter; // a SoundEmitter2D has started it
    bool is_wanted;  // by that emitter, in this frame
} tecs_voice_record;

// The file of a stream's track. It is closed on the game's thread, some time after the track is free.
typedef struct tecs_stream_file {
    tecs_sound_decoder *decoder;
    char *path;
} tecs_stream_file;

enum {
    SOUND_BUS = MASTER_BUS + 1,
    MUSIC_BUS,
};

typedef struct tecs_audio {
    tecs_world *world;
    tecs_audio_device device; // the host must close it before the world is destroyed
    tecs_mixer mixer;
    uint64_t plays; // how many voices have been started
    bool is_muted;  // by the timeline of `tecs dev`: only music starts
    tecs_assets sounds;

    tecs_voice_record voices[TECS_TRACKS];
    tecs_stream_file streams[STREAM_TRACKS];
    tecs_voice music;
    char bus_names[TECS_BUSES][32];
    int bus_count;

    tecs_query *emitters;
    int emitter_voices;
    bool follows_entities; // some voice may
} tecs_audio;

extern const tecs_part tecs_part_audio;

tecs_audio *tecs_audio_of(tecs_world *world, const char *caller); // NULL, after a report, if the world has no audio

// Lets `dt` seconds pass. A host calls this while no device does, so that sounds still end in time.
void tecs_audio_skip(tecs_audio *audio, double dt);

// ---- Within this folder ----

// audio.c
void tecs_audio_open_device(const tecs_audio *audio);
void tecs_audio_lock(const tecs_audio *audio);
void tecs_audio_unlock(const tecs_audio *audio);

// buses.c
void tecs_buses_init(tecs_audio *audio);
int tecs_bus_index(tecs_audio *audio, const char *name, int by_default); // makes it if need be; -1 after tecs_fail

// voices.c. A voice is prepared on the game's thread, and then started under the lock.
typedef struct tecs_new_voice {
    tecs_mixer_track track;
    tecs_voice_record record;
} tecs_new_voice;

bool tecs_voice_prepare(tecs_audio *audio, tecs_new_voice *voice, tecs_playhead playhead, const tecs_playback *playback,
                        int default_bus);                           // false after tecs_fail
int tecs_find_track(const tecs_audio *audio, int first, int count); // one that a new voice may take, or -1
tecs_voice tecs_voice_start(tecs_audio *audio, const tecs_new_voice *voice, int index);
tecs_mixer_track *tecs_track_of(tecs_audio *audio, tecs_voice voice); // NULL once it has ended
bool tecs_track_is_playing(const tecs_mixer_track *track);
void tecs_track_fade_out(tecs_mixer_track *track, float seconds);
void tecs_track_replace_source(tecs_mixer_track *track, tecs_playhead playhead); // it starts over
float tecs_clamp_pitch(float pitch);

// sounds.c
extern const tecs_asset_kind tecs_sound_kind;
extern const struct tecs_preloader tecs_sound_preloader;
bool tecs_sound_is_loaded(const tecs_audio *audio, tecs_sound sound);

// streams.c
int tecs_streams_reload(tecs_audio *audio, const char *path); // as a part's reload_asset
void tecs_streams_close(tecs_audio *audio, bool all);         // or only those that have ended

// positions.c
void tecs_voice_locate(tecs_audio *audio, const tecs_voice_record *record, tecs_mixer_track *track);
void tecs_voices_follow_entities(tecs_audio *audio);
