// Voices that come from an entity's place, as heard from the cameras, and the emitters that keep such a voice going.
#include "audio/audio.h"

#include <math.h>
#include <tecs/ecs.h>
#include <tecs/gfx/camera.h>

static const float full_volume_share = 0.25F; // of the range
static const float widest_pan = 0.8F;         // at the view's edge; a sound in one ear alone is unpleasant
static const float farewell = 0.05F;          // seconds in which a loop fades once its entity is gone
static const float least_view_share = 0.4F;   // of the main camera's picture, for another camera to hear

enum {
    MOST_LISTENERS = 8,
    MOST_EMITTER_VOICES = SOUND_TRACKS / 2 // so that a crowd of them cannot silence the game's other sounds
};

// A camera, as an ear.
typedef struct listener {
    tecs_vec2 centre;
    tecs_vec2 right; // the pan for each world unit away from the centre
    float default_range;
} listener;

// The main camera, and the others of a split screen.
typedef struct audience {
    listener ears[MOST_LISTENERS];
    int count;
} audience;

static listener listener_of(tecs_world *world, const char *camera)
{
    tecs_bounds view = tecs_camera_visible_bounds(world, camera);
    float width = view.right - view.left, height = view.bottom - view.top;
    tecs_vec2 from = tecs_camera_to_world(world, camera, 0, 0), to = tecs_camera_to_world(world, camera, 1024, 0);
    tecs_vec2 right = {to.x - from.x, to.y - from.y}; // the camera may be rotated
    float scale = 2 / (width * sqrtf(right.x * right.x + right.y * right.y));
    return (listener){.centre = {view.left + width / 2, view.top + height / 2},
                      .right = {right.x * scale, right.y * scale},
                      .default_range = fmaxf(width, height)};
}

static float area_on_screen(tecs_world *world, const char *camera)
{
    tecs_bounds picture = tecs_camera_screen_bounds(world, camera);
    return (picture.right - picture.left) * (picture.bottom - picture.top);
}

// A minimap is too small to be a player's view, and a camera without a viewport lies over the main one.
static bool is_a_players_view(tecs_world *world, const char *camera)
{
    const tecs_camera_view *view = tecs_camera_view_of(world, camera);
    return !view->inactive && !view->image.id && view->viewport.width > 0 &&
           area_on_screen(world, camera) >= least_view_share * area_on_screen(world, NULL);
}

static audience audience_of(tecs_world *world)
{
    audience all = {{listener_of(world, NULL)}, 1};
    const char *camera;
    for (int i = 1; all.count < MOST_LISTENERS && (camera = tecs_camera_name_at(world, i)); i++)
        if (is_a_players_view(world, camera))
            all.ears[all.count++] = listener_of(world, camera);
    return all;
}

static float nearness_of(const listener *ear, const Transform2D *place, float range)
{
    float dx = place->x - ear->centre.x, dy = place->y - ear->centre.y;
    float share = sqrtf(dx * dx + dy * dy) / (range > 0 ? range : ear->default_range);
    return tecs_clamp_level((1 - share) / (1 - full_volume_share), 0, 1);
}

static const listener *best_ear(const audience *all, const Transform2D *place, float range)
{
    const listener *best = all->ears;
    for (const listener *ear = best + 1; ear < all->ears + all->count; ear++)
        if (nearness_of(ear, place, range) > nearness_of(best, place, range))
            best = ear;
    return best;
}

static void place_track(const audience *all, const Transform2D *place, float range, tecs_mixer_track *track)
{
    const listener *ear = best_ear(all, place, range);
    float side = (place->x - ear->centre.x) * ear->right.x + (place->y - ear->centre.y) * ear->right.y;
    track->nearness = nearness_of(ear, place, range);
    track->direction = tecs_clamp_level(side, -1, 1) * widest_pan;
}

static const Transform2D *place_of(tecs_world *world, tecs_entity entity)
{
    return tecs_alive(world, entity) ? tecs_get(world, entity, Transform2D) : NULL;
}

void tecs_voice_locate(tecs_audio *audio, const tecs_voice_record *record, tecs_mixer_track *track)
{
    const Transform2D *place = place_of(audio->world, record->entity);
    audience all = audience_of(audio->world);
    if (place)
        place_track(&all, place, record->range, track);
}

// ---- Emitters. One has a voice only while it is within range, so a level may hold thousands. ----

static tecs_voice_record *voice_of_emitter(tecs_audio *audio, tecs_entity entity, tecs_sound sound)
{
    for (tecs_voice_record *record = audio->voices; record < audio->voices + SOUND_TRACKS; record++)
        if (record->entity == entity && record->is_emitter && record->sound == sound.id)
            return record;
    return NULL;
}

static void keep_emitting(tecs_audio *audio, tecs_entity entity, const SoundEmitter2D *emitter)
{
    tecs_voice_record *record = voice_of_emitter(audio, entity, emitter->sound);
    if (!record) {
        if (audio->emitter_voices >= MOST_EMITTER_VOICES)
            return;
        tecs_voice voice = tecs_sound_play(audio->world, emitter->sound, .loop = true, .volume = 0, .entity = entity,
                                           .bus = emitter->bus);
        if (!voice)
            return;
        record = &audio->voices[voice % TECS_TRACKS];
        record->is_emitter = true;
        audio->emitter_voices++;
    }
    record->is_wanted = true;
}

static void find_emitters_in_range(tecs_audio *audio, const audience *all)
{
    tecs_each (rows, audio->emitters) {
        const SoundEmitter2D *emitters = tecs_column(rows, SoundEmitter2D);
        const Transform2D *places = tecs_column(rows, Transform2D);
        for (int i = 0; i < rows->count; i++)
            if (nearness_of(best_ear(all, &places[i], emitters[i].range), &places[i], emitters[i].range) > 0 &&
                emitters[i].volume > 0 && tecs_sound_is_loaded(audio, emitters[i].sound))
                keep_emitting(audio, rows->entities[i], &emitters[i]);
    }
}

static void apply_emitter(tecs_audio *audio, tecs_voice_record *record, tecs_mixer_track *track)
{
    const SoundEmitter2D *emitter = tecs_get(audio->world, record->entity, SoundEmitter2D);
    int bus = tecs_bus_index(audio, emitter->bus, SOUND_BUS);
    tecs_fader_set(&track->volume, emitter->volume, 0);
    track->playhead.pitch = tecs_clamp_pitch(emitter->pitch);
    track->bus = bus < 0 ? track->bus : bus;
    record->range = emitter->range;
}

// ---- Each frame ----

// A sound that does not loop plays to its end where its entity last was.
static void follow_entity(tecs_audio *audio, const audience *all, tecs_voice_record *record, tecs_mixer_track *track)
{
    const Transform2D *place = place_of(audio->world, record->entity);
    if (!place || !tecs_track_is_playing(track) || (record->is_emitter && !record->is_wanted)) {
        if (track->playhead.loop && track->state == TRACK_PLAYING)
            tecs_track_fade_out(track, farewell);
        record->entity = 0;
        return;
    }
    if (record->is_emitter)
        apply_emitter(audio, record, track);
    place_track(all, place, record->range, track);
    audio->emitter_voices += record->is_emitter;
    audio->follows_entities = true;
    record->is_wanted = false;
}

void tecs_voices_follow_entities(tecs_audio *audio)
{
    if (!audio->follows_entities && !tecs_query_count(audio->emitters))
        return;
    audience all = audience_of(audio->world);
    find_emitters_in_range(audio, &all);
    audio->follows_entities = false;
    audio->emitter_voices = 0;
    tecs_audio_lock(audio);
    for (int i = 0; i < TECS_TRACKS; i++)
        if (audio->voices[i].entity)
            follow_entity(audio, &all, &audio->voices[i], &audio->mixer.tracks[i]);
    tecs_audio_unlock(audio);
}
