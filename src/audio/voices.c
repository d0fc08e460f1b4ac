// Voices: starting one on a track, and what a game may do to it while it plays.
#include "audio/audio.h"

#include <tecs/ecs.h>

// ---- Tracks. These are called under the lock. ----

bool tecs_track_is_playing(const tecs_mixer_track *track)
{
    return track->state == TRACK_PLAYING || track->state == TRACK_FADING_OUT;
}

tecs_mixer_track *tecs_track_of(tecs_audio *audio, tecs_voice voice)
{
    tecs_mixer_track *track = &audio->mixer.tracks[voice % TECS_TRACKS];
    return voice && audio->voices[voice % TECS_TRACKS].voice == voice && tecs_track_is_playing(track) ? track : NULL;
}

// Without a free track, the quietest of those that are on their way out is cut short.
int tecs_find_track(const tecs_audio *audio, int first, int count)
{
    const tecs_mixer_track *tracks = audio->mixer.tracks;
    int found = -1;
    float quietest = 0;
    for (int i = first; i < first + count; i++) {
        if (tracks[i].state == TRACK_FREE)
            return i;
        float level = tracks[i].state == TRACK_STOPPED ? 0 : tracks[i].volume.level;
        if (tracks[i].state != TRACK_PLAYING && (found < 0 || level < quietest)) {
            found = i;
            quietest = level;
        }
    }
    return found;
}

tecs_voice tecs_voice_start(tecs_audio *audio, const tecs_new_voice *voice, int index)
{
    tecs_track_free(&audio->mixer.tracks[index]);
    audio->mixer.tracks[index] = voice->track;
    audio->voices[index] = voice->record;
    audio->follows_entities |= voice->record.entity != 0;
    return audio->voices[index].voice = ++audio->plays * TECS_TRACKS + index;
}

void tecs_track_fade_out(tecs_mixer_track *track, float seconds)
{
    if (!tecs_track_is_playing(track))
        return;
    tecs_fader_set(&track->volume, 0, seconds);
    track->state = TRACK_FADING_OUT;
    if (!track->volume.frames_left)
        tecs_track_stop(track);
}

void tecs_track_replace_source(tecs_mixer_track *track, tecs_playhead playhead)
{
    playhead.loop = track->playhead.loop;
    playhead.pitch = track->playhead.pitch;
    tecs_playhead_release(&track->playhead);
    track->playhead = playhead;
}

// ---- Starting ----

// A tecs_playback that was made without its defaults has a pitch of 0.
float tecs_clamp_pitch(float pitch)
{
    return pitch > 0 || pitch < 0 ? tecs_clamp_level(pitch, 0.125F, 8) : 1;
}

bool tecs_voice_prepare(tecs_audio *audio, tecs_new_voice *voice, tecs_playhead playhead, const tecs_playback *playback,
                        int default_bus)
{
    int bus = tecs_bus_index(audio, playback->bus, default_bus);
    if (bus < 0)
        return false;
    playhead.loop = playback->loop;
    playhead.pitch = tecs_clamp_pitch(playback->pitch);
    tecs_playhead_seek(&playhead, playback->start);
    voice->record = (tecs_voice_record){.entity = playback->entity, .range = playback->range};
    voice->track = (tecs_mixer_track){.state = TRACK_PLAYING,
                                      .playhead = playhead,
                                      .pan = tecs_clamp_level(playback->pan, -1, 1),
                                      .nearness = 1,
                                      .bus = bus,
                                      .paused = playback->paused,
                                      .has_begun = playhead.position > 0}; // in mid-wave it must glide in
    tecs_fader_set(&voice->track.volume, playback->volume, playback->fade);
    if (playback->entity)
        tecs_voice_locate(audio, &voice->record, &voice->track);
    tecs_audio_open_device(audio);
    return true;
}

// ---- What a game may ask for ----

// Holds the device's lock from lock_voice to unlock_voice, if the world has audio.
typedef struct locked_voice {
    tecs_audio *audio;
    tecs_mixer_track *track; // NULL if the voice has ended
} locked_voice;

static locked_voice lock_voice(tecs_world *world, tecs_voice voice, const char *caller)
{
    tecs_audio *audio = tecs_audio_of(world, caller);
    if (audio)
        tecs_audio_lock(audio);
    return (locked_voice){audio, audio ? tecs_track_of(audio, voice) : NULL};
}

static void unlock_voice(locked_voice locked)
{
    if (locked.audio)
        tecs_audio_unlock(locked.audio);
}

// A game that sets the volume in every frame must not undo a fade-out.
void tecs_voice_adjust(tecs_world *world, tecs_voice voice, float volume, float pan)
{
    locked_voice locked = lock_voice(world, voice, __func__);
    if (locked.track && locked.track->state == TRACK_PLAYING)
        tecs_fader_set(&locked.track->volume, volume, 0);
    if (locked.track)
        locked.track->pan = tecs_clamp_level(pan, -1, 1);
    unlock_voice(locked);
}

void tecs_voice_set_pitch(tecs_world *world, tecs_voice voice, float pitch)
{
    locked_voice locked = lock_voice(world, voice, __func__);
    if (locked.track)
        locked.track->playhead.pitch = tecs_clamp_pitch(pitch == 0 ? -1 : pitch); // here 0 is the end of a glide down
    unlock_voice(locked);
}

void tecs_voice_fade(tecs_world *world, tecs_voice voice, float volume, float seconds)
{
    locked_voice locked = lock_voice(world, voice, __func__);
    if (locked.track) {
        locked.track->state = TRACK_PLAYING;
        tecs_fader_set(&locked.track->volume, volume, seconds);
    }
    unlock_voice(locked);
}

// Asking again in every frame must not put the end off.
void tecs_voice_fade_out(tecs_world *world, tecs_voice voice, float seconds)
{
    locked_voice locked = lock_voice(world, voice, __func__);
    tecs_mixer_track *track = locked.track;
    if (track && (track->state == TRACK_PLAYING || seconds * TECS_SAMPLE_RATE < (float)track->volume.frames_left))
        tecs_track_fade_out(track, seconds);
    unlock_voice(locked);
}

void tecs_voice_stop(tecs_world *world, tecs_voice voice)
{
    locked_voice locked = lock_voice(world, voice, __func__);
    if (locked.track)
        tecs_track_stop(locked.track);
    unlock_voice(locked);
}

static void set_paused(locked_voice locked, bool paused)
{
    if (locked.track)
        locked.track->paused = paused;
    unlock_voice(locked);
}

void tecs_voice_pause(tecs_world *world, tecs_voice voice)
{
    set_paused(lock_voice(world, voice, __func__), true);
}

void tecs_voice_resume(tecs_world *world, tecs_voice voice)
{
    set_paused(lock_voice(world, voice, __func__), false);
}

void tecs_voice_seek(tecs_world *world, tecs_voice voice, double seconds)
{
    locked_voice locked = lock_voice(world, voice, __func__);
    if (locked.track) {
        locked.track->is_seeking = locked.track->has_begun = true;
        locked.track->seek_target = seconds > 0 ? seconds : 0;
    }
    unlock_voice(locked);
}

// Returns a copy of the voice's track, which is {0} if the voice has ended.
static tecs_mixer_track inspect(tecs_world *world, tecs_voice voice, const char *caller)
{
    locked_voice locked = lock_voice(world, voice, caller);
    tecs_mixer_track track = locked.track ? *locked.track : (tecs_mixer_track){0};
    unlock_voice(locked);
    return track;
}

bool tecs_voice_playing(tecs_world *world, tecs_voice voice)
{
    return inspect(world, voice, __func__).state != TRACK_FREE;
}

bool tecs_voice_paused(tecs_world *world, tecs_voice voice)
{
    return inspect(world, voice, __func__).paused;
}

double tecs_voice_position(tecs_world *world, tecs_voice voice)
{
    tecs_mixer_track track = inspect(world, voice, __func__);
    if (track.state == TRACK_FREE)
        return 0;
    return track.is_seeking ? track.seek_target : (double)track.playhead.position / track.playhead.format.rate;
}

double tecs_voice_duration(tecs_world *world, tecs_voice voice)
{
    tecs_sound_format format = inspect(world, voice, __func__).playhead.format;
    return format.rate ? (double)format.length / format.rate : 0;
}
