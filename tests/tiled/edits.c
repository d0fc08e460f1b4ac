// Changing tiles in a running game.
#include "support.h"

#include "base/hash.h"

enum {
    SIDE = 40,
    EDITS = 600,
};

// Gids 1 to 16: an atlas, where 1 is animated, 2 a slope, 3 solid and 4 one-way. 17 to 24: tall tiles. 25: a
// collection.
#define TILESETS                                                                                                       \
    ATLAS_WITH("<tile id='0'><animation><frame tileid='5' duration='100'/></animation></tile>"                         \
               "<tile id='1'><objectgroup><object><polygon points='0,8 8,0 8,8'/></object></objectgroup></tile>"       \
               "<tile id='2'>" PROPERTY(                                                                               \
                   "collides", "true") "</tile>"                                                                       \
                                       "<tile id='3'>" PROPERTY(                                                       \
                                           "oneWay",                                                                   \
                                           "true") "<objectgroup><object width='8' height='2'/></objectgroup></tile>") \
    "<tileset firstgid='17' name='tall' tilewidth='8' tileheight='16'><image source='a.png'/>"                         \
    "<tile id='0'><objectgroup><object x='-2' width='12' height='16'/></objectgroup></tile></tileset>"                 \
    "<tileset firstgid='25' name='loose'><tile id='0' width='11' height='9'><image source='a.png'/></tile></tileset>"

static uint32_t next_random(uint64_t *seed)
{
    return (uint32_t)(tecs_hash_word(tecs_hash_word(++*seed)) >> 20);
}

// Sums, so that the order of entities and chains does not count.
typedef struct digest {
    uint64_t picture, chunks, sprites, outlines;
} digest;

static uint64_t hash_of_all(const tecs_type *type, size_t offset, size_t size)
{
    uint64_t sum = 0;
    tecs_query *query = tecs_query_create(world, .include = {{type}});
    tecs_each (rows, query) {
        const uint8_t *values = tecs_column_raw(rows, type);
        for (int i = 0; i < rows->count; i++)
            sum += tecs_hash(values + (size_t)i * type->size + offset, size) *
                   (tecs_hash(&tecs_column(rows, Transform2D)[i], sizeof(Transform2D)) | 1);
    }
    tecs_query_destroy(query);
    return sum;
}

static digest digest_world(void)
{
    const tecs_buffer *pixels = draw(-200, -200, 480, 480);
    digest d = {tecs_hash(pixels->data, pixels->size),
                hash_of_all(TECS_TYPE(TileChunk), offsetof(TileChunk, tiles), 257 * sizeof(uint32_t)),
                hash_of_all(TECS_TYPE(TileSource), offsetof(TileSource, layer), 3 * sizeof(int32_t)), 0};
    const tecs_outlines *outlines = tecs_collision_outlines(world, NULL);
    for (const tecs_chain *chain = outlines->chains; chain && chain < outlines->chains + outlines->count; chain++)
        for (uint32_t i = chain->closed ? 0 : 1; i < chain->count; i++) {
            tecs_point edge[] = {chain->points[(i + chain->count - 1) % chain->count], chain->points[i]};
            d.outlines += tecs_hash(edge, sizeof edge) + chain->kind;
        }
    return d;
}

static void write_cells(const char *orientation, uint32_t cells[2][SIDE * SIDE])
{
    FILE *file = fopen(path_of("map.tmx"), "w");
    assert_non_null(file);
    fprintf(file, "<map %s tilewidth='8' tileheight='8' infinite='1'>%s", orientation, TILESETS);
    for (int layer = 0; layer < 2; layer++) {
        fprintf(file, "<layer><data encoding='csv'><chunk x='%d' y='%d' width='%d' height='%d'>", -SIDE / 2, -SIDE / 2,
                SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++)
            fprintf(file, "%u,", cells[layer][i]);
        fputs("</chunk></data></layer>", file);
    }
    fputs("</map>", file);
    fclose(file);
}

static shown show_twice(void)
{
    shown s = show_file("map.tmx");
    tecs_tiled_spawn(world, s.handle, &(tecs_tiled_options){.x = 100, .y = 60, .z = 5, .collision = true});
    return s;
}

// The second layer is edited in few cells, so that its chunks come and go.
static void edit_at_random(tecs_map map, uint32_t cells[2][SIDE * SIDE], uint64_t *seed)
{
    int layer = (int)(next_random(seed) % 2), step = layer ? 9 : 1;
    int x = (int)(next_random(seed) % SIDE) / step * step, y = (int)(next_random(seed) % SIDE) / step * step;
    uint32_t choice = next_random(seed) % 4, gid = next_random(seed) % (choice == 1 ? 4 : 25) + 1;
    gid = choice ? gid | next_random(seed) << 29 : 0;
    cells[layer][y * SIDE + x] = gid;
    assert_true(tecs_tiled_set_tile(world, map, layer, x - SIDE / 2, y - SIDE / 2, gid));
}

static void check_edits(const char *orientation, uint64_t seed)
{
    uint32_t cells[2][SIDE * SIDE] = {0};
    for (int i = 0; i < SIDE * SIDE / 2; i++)
        cells[0][i] = next_random(&seed) % 17;
    renew_world();
    write_cells(orientation, cells);
    shown s = show_twice();
    digest before = digest_world();
    for (int round = 0; round < 6; round++) { // staged in every other round, and looked at in between
        if (round % 2)
            tecs_defer(world);
        for (int i = 0; i < EDITS / 6; i++)
            edit_at_random(s.handle, cells, &seed);
        if (round % 2)
            tecs_commit(world);
        digest_world();
    }
    digest edited = digest_world();
    assert_true(edited.picture != before.picture && edited.chunks != before.chunks &&
                edited.outlines != before.outlines);
    tecs_buffer snapshot = {0};
    assert_true(tecs_save(world, &snapshot, NULL));

    renew_world();
    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    digest restored = digest_world();
    tecs_buffer_free(&snapshot);

    renew_world();
    write_cells(orientation, cells);
    show_twice();
    digest fresh = digest_world();
    assert_memory_equal(&edited, &fresh, sizeof fresh);
    assert_memory_equal(&restored, &fresh, sizeof fresh);
}

TEST(any_edits_give_what_loading_the_edited_map_gives)
{
    check_edits("orientation='orthogonal'", 1000000);
    check_edits("orientation='orthogonal' renderorder='left-up'", 2000000);
    check_edits("orientation='isometric'", 3000000);
    check_edits("orientation='hexagonal' hexsidelength='4' staggeraxis='x'", 4000000);
}

static void set_and_count(shown s, int x, uint32_t gid, size_t chunks, size_t sprites)
{
    assert_true(tecs_tiled_set_tile(world, s.handle, 0, x, 0, gid));
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, x, 0), gid);
    assert_int_equal(count_of(TileChunk), chunks);
    assert_int_equal(count_of(TileSource), sprites);
}

TEST(chunks_and_sprites_come_and_go_with_their_cells)
{
    shown s = show_map(GRID "infinite='1'", TILESETS "<layer/>");
    set_and_count(s, 0, 6, 1, 0);
    set_and_count(s, 15, 7, 1, 0);
    set_and_count(s, -1, 7, 2, 0);
    set_and_count(s, -1, 0, 1, 0);
    set_and_count(s, 15, 18 | V, 2, 0);
    set_and_count(s, 0, 1 | H, 1, 1);
    assert_int_equal(tecs_get(world, first_of(TileChunk), TileChunk)->tiles[16], 2 | V);
    const TileSource *source = tecs_get(world, first_of(TileSource), TileSource);
    assert_true(source->gid == (1 | H) && source->local_id == 0 && source->x == 0);
    assert_string_equal(source->tileset_name, "a");
    set_and_count(s, 0, 17, 1, 0);
    set_and_count(s, 0, 0, 1, 0);
    set_and_count(s, 15, 0, 0, 0);
}

TEST(an_edit_uploads_its_chunk_alone)
{
    shown s = show_map(GRID "width='64' height='1'", ATLAS "<layer/>");
    for (int x = 0; x < 64; x++)
        tecs_tiled_set_tile(world, s.handle, 0, x, 0, 1);
    draw_frame(64, 64);
    draw_frame(64, 64);
    assert_int_equal(tecs_gfx_stats(world).grid_bytes + tecs_gfx_stats(world).instance_bytes, 0);
    tecs_tiled_set_tile(world, s.handle, 0, 1, 0, 2);
    draw_frame(64, 64);
    assert_in_range(tecs_gfx_stats(world).grid_bytes + tecs_gfx_stats(world).instance_bytes, 1, 1152);
    expect_pixel(40, 32, FROM(1, 8, 0));
}

TEST(a_wrong_edit_is_named_and_changes_nothing)
{
    shown s = show_map(GRID "width='1' height='1'", ATLAS LAYER("5") "<objectgroup name='things'/>");
    assert_false(tecs_tiled_set_tile(world, s.handle, 0, 1, 0, 1));
    expect_error("cell 1,0 lies outside layer \"ground\" of map.tmx");
    assert_false(tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 17));
    expect_error("no tileset of map.tmx holds tile 17");
    assert_false(tecs_tiled_set_tile(world, s.handle, 1, 0, 0, 1));
    expect_error("layer \"things\" of map.tmx is no tile layer");
    assert_false(tecs_tiled_set_tile(world, s.handle, -1, 0, 0, 1));
    expect_error("no layer with index -1");
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, 0, 0), 5);
    tecs_tiled_unload(world, s.handle);
    assert_false(tecs_alive(world, s.root) || count_of(MapPiece) || tecs_tiled_set_tile(world, s.handle, 0, 0, 0, 1));
    expect_error("tecs_tiled_set_tile: the map is not loaded");
}

TEST(a_chunk_that_was_made_under_another_state_outlives_it)
{
    shown s = show_map(GRID "width='1' height='1'", ATLAS "<layer/>");
    assert_true(tecs_create_state(world, .name = "Editor") && tecs_push_state(world, "Editor"));
    set_and_count(s, 0, 1, 1, 0);
    assert_true(tecs_pop_state(world));
    assert_int_equal(count_of(TileChunk), 1);
}

TEST(a_restore_takes_back_later_edits_and_reads_no_file)
{
    shown s = show_map(GRID "width='2' height='1'", ATLAS LAYER("5,6"));
    tecs_buffer snapshot = {0};
    set_and_count(s, 0, 7, 1, 0);
    assert_true(tecs_save(world, &snapshot, NULL));
    set_and_count(s, 1, 8, 1, 0);
    write_file("later.tmx", "<map " GRID "width='1' height='1'>" ATLAS LAYER("5") "</map>");
    shown later = show_file("later.tmx");
    set_and_count(later, 0, 9, 2, 0);
    const tecs_boundaries *boundaries = tecs_get(world, s.root, Boundaries2D)->boundaries;
    assert_false(remove(path_of("map.tmx")) || remove(path_of("later.tmx")) || remove(path_of("a.png")));

    assert_true(tecs_restore(world, snapshot.data, snapshot.size));
    assert_null(tecs_restore_note_at(world, 0));
    assert_true(tecs_tiled_get_tile(s.map, 0, 0, 0) == 7 && tecs_tiled_get_tile(s.map, 0, 1, 0) == 6);
    assert_int_equal(tecs_tiled_get_tile(later.map, 0, 0, 0), 5);
    assert_ptr_equal(tecs_get(world, s.root, Boundaries2D)->boundaries, boundaries);
    assert_int_equal(count_of(TileChunk), 1);
    set_and_count(s, 1, 9, 1, 0);
    assert_int_equal(tecs_get(world, first_of(TileChunk), TileChunk)->tiles[2], 9);
    tecs_buffer_free(&snapshot);
}

// How many chunks the latest restore has made or written.
static size_t count_rebuilt(void)
{
    tecs_query *changed = tecs_query_create(world, .include = TECS_TYPES(TileChunk), .changed = TECS_TYPES(TileChunk));
    tecs_query_forget_changes(changed);
    restore();
    size_t count = 0;
    tecs_each (rows, changed)
        count += (size_t)rows->count;
    tecs_query_destroy(changed);
    return count;
}

TEST(a_rollback_touches_only_the_chunks_whose_tiles_differ)
{
    shown s = show_map(GRID "width='64' height='1'", TILESETS "<layer/>");
    for (int x = 0; x < 64; x++)
        tecs_tiled_set_tile(world, s.handle, 0, x, 0, x == 40 ? 1 : 3);
    digest wanted = digest_world();
    save();
    assert_int_equal(count_rebuilt(), 0);

    set_and_count(s, 1, 0, 4, 1);
    set_and_count(s, 20, 7, 4, 1);
    set_and_count(s, 20, 3, 4, 1);
    assert_false(tecs_overlaps(world, 12, 4, 0, 0));
    assert_int_equal(count_rebuilt(), 1);
    digest restored = digest_world();
    assert_memory_equal(&restored, &wanted, sizeof wanted);
}

TEST(a_rollback_takes_back_what_the_game_did_to_a_chunk)
{
    show_map(GRID "width='1' height='1'", ATLAS LAYER("5"));
    tecs_entity chunk = first_of(TileChunk);
    save();
    restore();
    tecs_get_mut(world, chunk, Tint)->a = 0;
    restore();
    assert_true(tecs_get(world, chunk, Tint)->a == 1);
    tecs_set(world, chunk, TECS(Disabled));
    restore();
    assert_int_equal(count_of(TileChunk), 1);
    tecs_despawn(world, chunk);
    restore();
    assert_int_equal(first_of(TileChunk), chunk);
}

TEST(a_rollback_takes_animations_back)
{
    show_map(GRID "width='1' height='1'",
             ATLAS_WITH("<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='100'/>"
                        "</animation></tile>") LAYER("1"));
    save();
    tecs_update(world, 0.15);
    assert_int_equal(tecs_get(world, first_of(Sprite), Sprite)->x, 16);
    restore();
    assert_int_equal(tecs_get(world, first_of(Sprite), Sprite)->x, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(any_edits_give_what_loading_the_edited_map_gives),
        CASE(chunks_and_sprites_come_and_go_with_their_cells),
        CASE(an_edit_uploads_its_chunk_alone),
        CASE(a_wrong_edit_is_named_and_changes_nothing),
        CASE(a_chunk_that_was_made_under_another_state_outlives_it),
        CASE(a_restore_takes_back_later_edits_and_reads_no_file),
        CASE(a_rollback_touches_only_the_chunks_whose_tiles_differ),
        CASE(a_rollback_takes_back_what_the_game_did_to_a_chunk),
        CASE(a_rollback_takes_animations_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
