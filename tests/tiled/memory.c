// A full map takes under 20 bytes a tile at its peak, from its file to its first frame. TECS_MAP_SIDE=4096 tries the
// largest that is promised; the default is quicker, and leaves out of the count what a map of one tile takes.
#include "support.h"

#include <malloc.h>

static long peak_bytes(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    assert_non_null(status);
    long kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, "VmHWM:", 6) == 0)
            kibibytes = strtol(line + 6, NULL, 10);
    fclose(status);
    return kibibytes * 1024;
}

static void forget_peak(void)
{
    malloc_trim(0);
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (file) {
        fputs("5", file);
        fclose(file);
    }
}

static void write_full_map(bool json, int side)
{
    FILE *file = fopen(path_of("full"), "w");
    assert_non_null(file);
    fprintf(file,
            json ? "{\"orientation\":\"orthogonal\",\"tilewidth\":8,\"tileheight\":8,\"width\":%d,\"height\":%d,"
                   "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,\"tileheight\":8,\"image\":\"a.png\"}],\"layers\":["
                 : "<map " GRID "width='%d' height='%d'>" ATLAS,
            side, side);
    for (int layer = 0; layer < 3; layer++) {
        fputs(json ? "{\"type\":\"tilelayer\",\"data\":[" : "<layer><data encoding='csv'>", file);
        for (int i = 1; i < side * side; i++)
            fputs(i % 3 ? "1," : "12,", file);
        fputs(!json ? "2</data></layer>" : layer < 2 ? "2]}," : "2]}", file);
    }
    fputs(json ? "]}" : "</map>", file);
    fclose(file);
}

static void check_memory(bool json)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); // the sanitizer keeps freed memory
#endif
    const char *wanted = getenv("TECS_MAP_SIDE");
    int side = wanted ? (int)strtol(wanted, NULL, 10) : 2048;
    write_full_map(json, side);
    show_map(GRID "width='1' height='1'", ATLAS LAYER("1"));
    draw_frame(64, 64);
    forget_peak();
    long before = wanted ? 0 : peak_bytes();

    shown s = show_file("full");
    draw_frame(64, 64);
    double per_tile = (double)(peak_bytes() - before) / (3.0 * side * side);
    print_message("%.1f bytes a tile\n", per_tile);
    assert_int_equal(tecs_tiled_get_tile(s.map, 2, side - 1, side - 1), 2);
    assert_true(per_tile < 20);
}

TEST(from_tmx)
{
    check_memory(false);
}

TEST(from_json)
{
    check_memory(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(from_tmx),
        CASE(from_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
