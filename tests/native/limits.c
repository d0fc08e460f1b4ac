// Files past a limit are refused by name, within 256 MB.
#include "app/recording.h"
#include "audio/decoder.h"
#include "child.h"
#include "os/os.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <tecs/gfx.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MB = 1000 * 1000
};

static bool load(const char *path)
{
    const char *kind = tecs_path_extension(path);
    if (!strcmp(kind, ".json"))
        return tecs_sheet_load(NULL, path).id;
    if (!strcmp(kind, ".ttf"))
        return tecs_font_load(NULL, path).id;
    if (!strcmp(kind, ".wav"))
        return tecs_sound_decode(&(tecs_root){0}, path, &(tecs_pcm){0});
    if (!strcmp(kind, ".rec"))
        return tecs_recording_open(&(tecs_recording){0}, path);
    return tecs_image_load(NULL, path).id;
}

static int load_under_cap(const void *path)
{
#ifndef __SANITIZE_ADDRESS__ // which maps terabytes
    if (setrlimit(RLIMIT_AS, &(struct rlimit){256 << 20, 256 << 20}))
        return 2;
#endif
    bool loaded = load(path);
    fputs(tecs_error(), stderr);
    return !loaded;
}

#define assert_refused(path, message) \
    (assert_int_equal(in_child(load_under_cap, path), 1), assert_said(message), remove(path))
#define assert_loaded(path) (assert_int_equal(in_child(load_under_cap, path), 0), remove(path))

static FILE *begin(const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

// What follows the head is zeros, which take no room on the disk.
static void write_padded(const char *path, const void *head, size_t head_size, off_t size)
{
    FILE *file = begin(path);
    fwrite(head, 1, head_size, file);
    assert_false(fclose(file) || truncate(path, size));
}

static void files_have_a_largest_size(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        int megabytes;
    } kinds[] = {{"a.png", 200}, {"a.json", 64}, {"a.ttf", 100}, {"a.wav", 100}, {"a.rec", 200}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char message[128];
        snprintf(message, sizeof message, "%s: the file is larger than the limit of %d MB", kinds[i].path,
                 kinds[i].megabytes);
        write_padded(kinds[i].path, "", 0, (off_t)kinds[i].megabytes * MB + 1);
        assert_refused(kinds[i].path, message);
    }
}

// ---- Images ----

static void put_chunk(FILE *file, const char *type, const void *data, uint32_t size)
{
    uint32_t length = __builtin_bswap32(size);
    uint32_t sum = __builtin_bswap32((uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, size));
    assert_true(fwrite(&length, 4, 1, file) && fwrite(type, 4, 1, file) && fwrite(data, 1, size, file) == size &&
                fwrite(&sum, 4, 1, file));
}

// Its rows are so many megabytes of zeros, whatever size it claims.
static void write_png(const char *path, uint32_t width, uint32_t height, int megabytes)
{
    static uint8_t zeros[MB], packed[MB / 100];
    z_stream zip = {.next_in = zeros, .avail_in = sizeof zeros, .next_out = packed, .avail_out = sizeof packed};
    assert_false(deflateInit(&zip, 9) || deflate(&zip, Z_FULL_FLUSH));
    uint32_t header[4] = {__builtin_bswap32(width), __builtin_bswap32(height), 0x0608};
    FILE *file = begin(path);
    fputs("\x89PNG\r\n\x1a\n", file);
    put_chunk(file, "IHDR", header, 13);
    put_chunk(file, "IDAT", packed, 2);
    for (int i = 0; i < megabytes; i++)
        put_chunk(file, "IDAT", packed + 2, (uint32_t)zip.total_out - 2);
    put_chunk(file, "IDAT", "\x03\0\0\0\0\x01", 6);
    put_chunk(file, "IEND", "", 0);
    deflateEnd(&zip);
    assert_int_equal(fclose(file), 0);
}

static void an_image_is_no_larger_than_it_may_be_or_than_it_says(void **state)
{
    (void)state;
    write_png("a.png", 16384, 15, 1);
    assert_loaded("a.png");
    write_png("a.png", 16385, 15, 1);
    assert_refused("a.png", "a.png: is 16385x15, and an image may be at most 16384x16384");
    write_png("a.png", 100000, 100000, 1);
    assert_refused("a.png", "far too large");
    write_png("a.png", 16000, 16000, 1);
    assert_refused("a.png", "it is cut short");
    write_png("a.png", 1, 1, 2000);
    assert_refused("a.png", "it holds more than its pixels");
    write_padded("a.gif", "GIF89a\xff\xff\xff\xff", 10, 64);
    assert_refused("a.gif", "a.gif: is 65535x65535");
    write_padded("a.bmp", "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\0\0\xff\xff\1\0\x18", 29, MB);
    assert_refused("a.bmp", "a.bmp: is 1x65536");
}

static void a_web_font_is_measured_before_it_is_unpacked(void **state)
{
    (void)state;
    write_padded("a.ttf", "wOFF\0\1\0\0\0\0\1\0\0\1\0\0\x40", 17, 256);
    assert_refused("a.ttf", "a.ttf: unpacked, the font is larger than the limit of 100 MB");
}

// ---- Sheets ----

static void put_list(FILE *file, const char *item, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(file, "%s%s", i ? "," : "", item);
}

static void write_sheet(int frames, const char *more_of_each, int tags)
{
    char frame[128], tag[128];
    snprintf(frame, sizeof frame, "{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}%s}", more_of_each);
    snprintf(tag, sizeof tag, "{\"name\":\"a\",\"from\":0,\"to\":%d,\"direction\":\"pingpong\"}", frames - 1);
    assert_true(tecs_png_write("dot.png", (uint8_t[4]){0}, 1, 1));
    FILE *file = begin("a.json");
    fputs("{\"frames\":[", file);
    put_list(file, frame, frames);
    fputs("],\"meta\":{\"image\":\"dot.png\",\"frameTags\":[", file);
    put_list(file, tag, tags);
    fputs("]}}", file);
    assert_int_equal(fclose(file), 0);
}

static void a_sheet_takes_memory_for_what_its_file_holds(void **state)
{
    (void)state;
    write_sheet(262144, "", 16384);
    assert_loaded("a.json");
    write_sheet(262145, "", 1);
    assert_refused("a.json", "a.json:1: a sheet may have at most 262144 frames");
    write_sheet(1, "", 16385);
    assert_refused("a.json", "a.json:1: a sheet may have at most 16384 tags");
    write_sheet(100, ",\"sourceSize\":{\"w\":4000,\"h\":10}", 0);
    assert_loaded("a.json");
    write_sheet(4, ",\"sourceSize\":{\"w\":4000,\"h\":4000}", 0);
    assert_refused("a.json", "a.json: untrimmed, the frames do not fit into 60000000 pixels");

    FILE *file = begin("a.json");
    for (int i = 0; i < MB; i++)
        fputc('[', file);
    assert_int_equal(fclose(file), 0);
    assert_refused("a.json", "a.json:1: objects and arrays may be nested at most 32 deep");
}

// ---- Sounds ----

static void write_wav(uint32_t format, uint32_t bits, uint32_t size)
{
    uint32_t header[11] = {0, 36 + size, 0, 0, 16, 0x10000 | format, 4000, 4000, bits << 16 | 1, 0, size};
    memcpy(header, (char[4]){"RIFF"}, 4);
    memcpy(header + 2, (char[8]){"WAVEfmt "}, 8);
    memcpy(header + 9, (char[4]){"data"}, 4);
    write_padded("a.wav", header, sizeof header, (off_t)sizeof header + size);
}

static void a_sound_is_measured_before_it_is_decoded(void **state)
{
    (void)state;
    write_wav(1, 8, 4000);
    assert_loaded("a.wav");
    write_wav(1, 8, 4000 * 601);
    assert_refused("a.wav", "a.wav: a sound may last at most 10 minutes");
    write_wav(1, 8, 99 * MB);
    assert_refused("a.wav", "a.wav: a sound may last at most 10 minutes");
    write_wav(0x11, 4, 90 * MB);
    assert_refused("a.wav", "unpacked, it is larger than the limit of 100 MB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_have_a_largest_size),
        cmocka_unit_test(an_image_is_no_larger_than_it_may_be_or_than_it_says),
        cmocka_unit_test(a_web_font_is_measured_before_it_is_unpacked),
        cmocka_unit_test(a_sheet_takes_memory_for_what_its_file_holds),
        cmocka_unit_test(a_sound_is_measured_before_it_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
