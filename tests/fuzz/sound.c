// Opens the input as a sound file, and plays it as a stream: looping, seeking and at another pitch.
#include "audio/playhead.h"
#include "folder.h"
#include "fuzz.h"

#include <string.h>

static void ignore(const char *message, void *user)
{
    (void)message, (void)user;
}

static void play(tecs_sound_decoder *decoder, size_t size)
{
    static int16_t samples[2000 * 2];
    tecs_playhead playhead = tecs_playhead_of_decoder(decoder);
    tecs_sound_format format = playhead.format;
    REQUIRE(format.loop_start >= 0 && format.loop_start < format.loop_end && format.loop_end <= format.length);
    playhead.loop = size % 2;
    for (int round = 0; round < 4; round++) {
        int count = tecs_playhead_read(&playhead, samples, 2000);
        REQUIRE(count == 2000 || (count < 2000 && playhead.has_ended));
        playhead.pitch = round % 2 ? 1.5F : 0.7F;
        if (round > 0)
            tecs_playhead_seek(&playhead, (double)format.length / format.rate / (round + 1));
    }
    tecs_playhead_release(&playhead);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tecs_set_log(ignore, NULL);
    write_input("sound", data, size);
    const char *path = in_memory("sound");
    tecs_sound_decoder *decoder = tecs_sound_decoder_open(&(tecs_root){0}, path);
    if (!decoder) {
        REQUIRE(strncmp(tecs_error(), path, strlen(path)) == 0);
        return 0;
    }
    play(decoder, size);
    tecs_pcm pcm = {0};
    if (tecs_sound_decoder_format(decoder).length < 1000000 && tecs_sound_decode(&(tecs_root){0}, path, &pcm))
        REQUIRE(pcm.samples.size == pcm.format.length * pcm.format.channels * sizeof(int16_t) &&
                pcm.format.loop_start < pcm.format.loop_end && pcm.format.loop_end <= pcm.format.length);
    tecs_buffer_free(&pcm.samples);
    tecs_sound_decoder_close(decoder);
    return 0;
}
