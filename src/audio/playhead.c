// Looping, seeking and resampling. The resampler is Speex's.
#include "audio/playhead.h"

#include <speex/speex_resampler.h>
#include <string.h>

// Speex's qualities. A pitched voice is mostly one of many short effects, so it takes the cheaper filter.
enum {
    PLAIN_QUALITY = 5,   // what it lets through of aliases lies 100 dB down
    PITCHED_QUALITY = 3, // 80 dB
    CROWD_QUALITY = 1,   // 60 dB
    LONGEST_FILTER = 80, // frames that those look at while the rates are equal
};

tecs_playhead tecs_playhead_of_pcm(const tecs_pcm *pcm)
{
    return (tecs_playhead){.format = pcm->format, .samples = (const int16_t *)pcm->samples.data, .pitch = 1};
}

tecs_playhead tecs_playhead_of_decoder(tecs_sound_decoder *decoder)
{
    return (tecs_playhead){.format = tecs_sound_decoder_format(decoder), .decoder = decoder, .pitch = 1};
}

void tecs_playhead_release(tecs_playhead *playhead)
{
    if (playhead->resampler)
        speex_resampler_destroy(playhead->resampler);
    playhead->resampler = NULL;
    playhead->tail = 0;
}

// ---- The source ----

static void advance(tecs_playhead *playhead, int64_t frames)
{
    const tecs_sound_format *format = &playhead->format;
    playhead->position += frames;
    if (playhead->loop && playhead->position >= format->loop_end)
        playhead->position =
            format->loop_start + (playhead->position - format->loop_start) % (format->loop_end - format->loop_start);
}

// Returns the frames from the position on, up to the loop's end at most.
static const int16_t *peek_within(tecs_playhead *playhead, int *count)
{
    advance(playhead, 0); // looping may have been switched on past the loop's end
    int64_t left = (playhead->loop ? playhead->format.loop_end : playhead->format.length) - playhead->position;
    *count = left > 0 ? (int)(left < INT32_MAX ? left : INT32_MAX) : 0;
    if (!*count)
        return NULL;
    if (!playhead->decoder)
        return playhead->samples + playhead->position * playhead->format.channels;
    int decoded;
    const int16_t *samples = tecs_sound_decoder_peek(playhead->decoder, playhead->position, &decoded);
    *count = decoded < *count ? decoded : *count;
    return samples;
}

// A stream's file may end before the length that it states. Its loop then ends there too.
static const int16_t *peek(tecs_playhead *playhead, int *count)
{
    const int16_t *samples = peek_within(playhead, count);
    if (*count || !playhead->loop || playhead->position <= playhead->format.loop_start)
        return samples;
    playhead->position = playhead->format.loop_start;
    return peek_within(playhead, count);
}

static int copy_frames(tecs_playhead *playhead, int16_t *out, int wanted)
{
    int count;
    const int16_t *samples = peek(playhead, &count);
    count = count < wanted ? count : wanted;
    if (count)
        memcpy(out, samples, (size_t)count * playhead->format.channels * sizeof *out);
    advance(playhead, count);
    playhead->has_ended = !count;
    return count;
}

// ---- Resampling ----

static uint32_t source_rate(const tecs_playhead *playhead)
{
    return (uint32_t)((double)playhead->format.rate * playhead->pitch + 0.5);
}

static int resample_frames(tecs_playhead *playhead, int16_t *out, int wanted)
{
    int count = 0;
    const int16_t *samples = playhead->tail ? NULL : peek(playhead, &count);
    int silence = speex_resampler_get_input_latency(playhead->resampler) - playhead->tail;
    uint32_t taken = count ? count : silence > 0 ? silence : 0, written = wanted;
    if (!taken ||
        speex_resampler_process_interleaved_int(playhead->resampler, count ? samples : NULL, &taken, out, &written)) {
        playhead->has_ended = true;
        return 0;
    }
    if (count)
        advance(playhead, taken);
    else
        playhead->tail += (int)taken;
    return (int)written;
}

// In the middle of a sound, the filter is first filled with the frames before the position, or there would be a click.
static bool start_resampler(tecs_playhead *playhead)
{
    int quality = playhead->is_in_crowd ? CROWD_QUALITY : playhead->pitch == 1 ? PLAIN_QUALITY : PITCHED_QUALITY;
    int history = (int)(playhead->position < LONGEST_FILTER ? playhead->position : LONGEST_FILTER);
    uint32_t rate = history ? TECS_SAMPLE_RATE : source_rate(playhead);
    playhead->resampler = speex_resampler_init(playhead->format.channels, rate, TECS_SAMPLE_RATE, quality, NULL);
    if (!playhead->resampler)
        return false;
    speex_resampler_skip_zeros(playhead->resampler);
    playhead->position -= history;
    for (int16_t unheard[LONGEST_FILTER * 2]; history && !playhead->has_ended;)
        history -= resample_frames(playhead, unheard, history);
    return true;
}

static bool follow_pitch(tecs_playhead *playhead)
{
    uint32_t rate = source_rate(playhead), former_rate, out_rate;
    if (!playhead->resampler && rate == TECS_SAMPLE_RATE)
        return true;
    if (!playhead->resampler && !start_resampler(playhead))
        return false;
    speex_resampler_get_rate(playhead->resampler, &former_rate, &out_rate);
    return rate == former_rate || !speex_resampler_set_rate(playhead->resampler, rate, TECS_SAMPLE_RATE);
}

// ---- Moving on ----

int tecs_playhead_read(tecs_playhead *playhead, int16_t *out, int count)
{
    if (!follow_pitch(playhead)) // for lack of memory
        playhead->has_ended = true;
    int done = 0;
    while (done < count && !playhead->has_ended) {
        int16_t *next = out + (size_t)done * playhead->format.channels;
        done += (playhead->resampler ? resample_frames : copy_frames)(playhead, next, count - done);
    }
    return done;
}

void tecs_playhead_skip(tecs_playhead *playhead, int count)
{
    tecs_playhead_release(playhead);
    double frames = playhead->fraction + (double)count * source_rate(playhead) / TECS_SAMPLE_RATE;
    playhead->fraction = frames - (double)(int64_t)frames;
    advance(playhead, (int64_t)frames);
    playhead->has_ended |= playhead->position >= playhead->format.length;
}

void tecs_playhead_seek(tecs_playhead *playhead, double seconds)
{
    double frames = seconds * playhead->format.rate + 0.5;
    tecs_playhead_release(playhead);
    playhead->position = 0;
    playhead->has_ended = false;
    advance(playhead, frames > 1e15 ? (int64_t)1e15 : frames > 0 ? (int64_t)frames : 0);
}
