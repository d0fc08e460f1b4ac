// For each seed, game.c plays at random with maps, edits, states and level changes, saves, and plays on. Restored in a
// new process, it must go on in the same way: exactly with the same version, and as far as the game can tell after an
// update of its maps, art, components and systems. SEEDS in the environment asks for more than the usual number.
#include "base/hash.h"
#include "levels.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tecs/gfx/image.h>

#include <cmocka.h>

#define FOLDER "random-game"

// ---- The game's files ----

static void write_picture(const char *path, int columns)
{
    static const uint8_t pixels[4 * CELL * 2 * CELL * 4];
    assert_true(tecs_png_write(path, pixels, columns * CELL, 2 * CELL));
}

typedef struct tileset {
    int first_gid, columns;
} tileset;

static void write_tileset(FILE *file, tileset set, const char *name, const char *image, const char *tiles)
{
    fprintf(file,
            "<tileset firstgid='%d' name='%s' tilewidth='%d' tileheight='%d' columns='%d' tilecount='%d'>"
            "<image source='%s' width='%d' height='%d'/>%s</tileset>\n",
            set.first_gid, name, CELL, CELL, set.columns, 2 * set.columns, image, set.columns * CELL, 2 * CELL, tiles);
}

// One cell in `rarity` has a tile. The last row has that of `last_row_column`.
static void write_layer(FILE *file, const char *head, tileset set, uint64_t seed, int rarity, int last_row_column)
{
    fprintf(file, "<layer width='%d' height='%d' %s<data encoding='csv'>", WIDTH, HEIGHT, head);
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++) {
        uint64_t random = tecs_hash_word(tecs_hash_word(seed + cell)) >> 8;
        int gid = random % rarity ? 0 : set.first_gid + (int)(random >> 20 & 1) * set.columns + (int)(random >> 30) % 3;
        fprintf(file, "%s%d", cell ? "," : "", cell / WIDTH == PATCHED_ROW ? set.first_gid + last_row_column : gid);
    }
    fprintf(file, "</data></layer>\n");
}

// The update swaps the tilesets, gives each another column, renames an image, adds a layer and repaints a row.
static void write_level(int version, uint64_t seed, int level)
{
    char path[64];
    snprintf(path, sizeof path, FOLDER "/level%d.tmx", level);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    tileset grass = version == 1 ? (tileset){1, 3} : (tileset){9, 4};
    tileset stone = version == 1 ? (tileset){7, 3} : (tileset){1, 4};
    const char *swaying = "<tile id='1'><animation><frame tileid='1' duration='50'/><frame tileid='2' duration='70'/>"
                          "</animation></tile>";
    fprintf(file, "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'>\n", WIDTH,
            HEIGHT, CELL, CELL);
    if (version == 1)
        write_tileset(file, grass, "grass", "grass.png", swaying);
    write_tileset(file, stone, "stone", version == 1 ? "stone.png" : "rock.png", "");
    if (version == 2)
        write_tileset(file, grass, "grass", "grass.png", swaying);

    seed = (seed * LEVELS + level) << 32;
    if (version == 2)
        write_layer(file, "id='4' name='sky'>", stone, seed, 2, 0);
    write_layer(file, "id='1' name='decor'>", grass, seed + (1 << 16), 30, patched_column(version));
    write_layer(file,
                "id='2' name='walls'><properties><property name='collides' type='bool' value='true'/></properties>",
                stone, seed + (2 << 16), 9, 0);
    fprintf(file, "<objectgroup id='3' name='things'>");
    for (int id = 1; id <= 8; id++)
        fprintf(file, "<object id='%d' type='coin' x='%d' y='%d'/>", id, 35 * id, 15 * id + level);
    fprintf(file, "</objectgroup></map>\n");
    fclose(file);
}

static void write_files(int version, int seed)
{
    mkdir(FOLDER, 0777);
    remove(version == 1 ? FOLDER "/rock.png" : FOLDER "/stone.png");
    write_picture(version == 1 ? FOLDER "/stone.png" : FOLDER "/rock.png", 2 + version);
    write_picture(FOLDER "/grass.png", 2 + version);
    write_picture(FOLDER "/hero.png", 4);
    for (int level = 0; level < LEVELS; level++)
        write_level(version, seed, level);
}

// ---- Journals ----

static char *play(int version, int seed, const char *mode)
{
    char command[128], *journal = NULL;
    snprintf(command, sizeof command, "./saves_game_%d " FOLDER " %d %s", version, seed, mode);
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c)
    assert_non_null(output);
    assert_true(getdelim(&journal, &(size_t){0}, 0, output) > 0);
    if (pclose(output))
        fail_msg("%s failed", command);
    return journal;
}

// Skips the lines that start with one of `skipped`.
static const char *line_from(const char *text, const char *skipped)
{
    while (*text && strchr(skipped, *text))
        text += strcspn(text, "\n") + 1;
    return text;
}

static void compare(int seed, const char *original, const char *restored, const char *skipped)
{
    for (const char *frame = "";
         *(original = line_from(original, skipped)) | *(restored = line_from(restored, skipped));) {
        int length = (int)strcspn(original, "\n") + 1;
        frame = strncmp(original, "frame", 5) == 0 ? original : frame;
        if (strncmp(original, restored, length) != 0)
            fail_msg("seed %d, %.10s:\noriginal: %.*srestored: %.*s", seed, frame, length, original,
                     (int)strcspn(restored, "\n"), restored);
        original += length;
        restored += length;
    }
}

// The update has removed one field, which a save holds if there was a unit.
static void check_notes(int seed, const char *journal)
{
    const char *expected = "! Creature.cache is dropped: the game has no such field\n";
    const char *rest = strncmp(journal, expected, strlen(expected)) == 0 ? journal + strlen(expected) : journal;
    if (*rest == '!')
        fail_msg("seed %d: %.*s", seed, (int)strcspn(rest, "\n"), rest);
}

static void a_restored_game_goes_on_as_the_original(void **state)
{
    (void)state;
    const char *wanted = getenv("SEEDS");
    int noted = 0, seeds = wanted ? (int)strtol(wanted, NULL, 10) : 40;
    for (int seed = 1; seed <= seeds; seed++) {
        write_files(1, seed);
        char *original = play(1, seed, ""), *restored = play(1, seed, "load");
        compare(seed, original, restored, "");
        assert_null(strstr(original, "patch is today's 0"));

        write_files(2, seed);
        char *updated = play(2, seed, "load");
        check_notes(seed, updated);
        compare(seed, original, updated, "=!");
        noted += *updated == '!';
        free(original);
        free(restored);
        free(updated);
    }
    assert_true(noted > seeds / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_restored_game_goes_on_as_the_original)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
