// TileChunk: where its tiles land, and what they cost.
#include "fixture.h"
#include "render/passes/dense_stacks.h"
#include "render/renderer.h"

#include "support/opengl.h"

enum {
    TILE = 8
};

static TileChunk chunk_of(tecs_image tileset, int tile_side, uint32_t cell)
{
    TileChunk chunk = {.tileset = tileset, .tile_width = tile_side, .tile_height = tile_side, .columns = 4};
    for (int i = 1; i <= 256; i++)
        chunk.tiles[i] = cell;
    return chunk;
}

static tecs_entity spawn_chunk(const TileChunk *chunk, float x, float y)
{
    return tecs_spawn(world, TECS(Transform2D, .x = x, .y = y), TECS_FROM(TileChunk, chunk));
}

// The texel of the atlas at (x, y) within a square cell, as Tiled's manual describes the flips.
static uint32_t texel_of(uint32_t cell, int side, int x, int y)
{
    int index = (int)(cell & TECS_TILE_ID) - 1;
    x = cell & TECS_TILE_FLIP_X ? side - 1 - x : x;
    y = cell & TECS_TILE_FLIP_Y ? side - 1 - y : y;
    bool swap = cell & TECS_TILE_FLIP_DIAGONAL;
    return cell ? gradient_at(index % 4 * side + (swap ? y : x), index / 4 * side + (swap ? x : y)) : BLACK;
}

static void check_random_cells(int side)
{
    TileChunk chunk = chunk_of(gradient(4 * side, 4 * side), side, 0);
    for (int i = 1; i <= 256; i++)
        chunk.tiles[i] = random_below(4) ? (1 + random_below(16)) | random_below(8) << 29 : 0;
    spawn_chunk(&chunk, 0, 0);
    frame();
    for (int y = 0; y < HEIGHT && y < 16 * side; y++)
        for (int x = 0; x < 16 * side; x++)
            assert_pixel(x, y, texel_of(chunk.tiles[1 + y / side * 16 + x / side], side, x % side, y % side));
}

static void every_flip_of_every_tile(void **state)
{
    (void)state;
    check_random_cells(TILE);
}

static void small_tiles_are_found_by_pixel(void **state)
{
    (void)state;
    check_random_cells(4);
    assert_int_equal(frame().quads_drawn, 1);
}

// Draws until llvmpipe reads the first stack from its dense copy.
static void settle(void)
{
    for (int i = 0; i < 4; i++)
        frame();
    const tecs_renderer *renderer = tecs_gfx_of(world, NULL)->renderer;
    assert_int_equal(tecs_dense_stack_of(&renderer->shown.at[0]->view, 0) != NULL, renderer->device->software);
}

// Layers of 2x2 chunks, from (-6, 10) on. The lowest is full if there is `ground`, and the others lack a chunk.
static void check_stacked_layers(int layers, bool ground, bool flips)
{
    enum {
        SIDE = 2,
        CHUNK = 16 * SIDE,
    };
    tecs_image tileset = gradient(4 * SIDE, 4 * SIDE);
    uint32_t top[32][32] = {0};
    tecs_entity spawned[6 * 4] = {0};
    for (int i = 0; i < layers * 4; i++) {
        int layer = i / 4, left = i % 2 * 16, first_row = i / 2 % 2 * 16;
        TileChunk chunk = chunk_of(tileset, SIDE, 0);
        for (int cell = 0; cell < 256; cell++)
            if ((ground && !layer) || (!random_below(3) && (!layer || i % 4 != layer % 4)))
                chunk.tiles[1 + cell] = top[first_row + cell / 16][left + cell % 16] =
                    (1 + random_below(16)) | (flips ? random_below(8) << 29 : 0);
        spawned[i] = spawn_chunk(&chunk, (float)(left * SIDE - 6), (float)(first_row * SIDE + 10));
    }
    assert_int_equal(frame().draws, layers > 5 ? 2 : 1);
    for (int y = -10; y < HEIGHT - 10; y++) {
        for (int x = 6; x < WIDTH + 6; x++) {
            bool inside = x < 2 * CHUNK && y >= 0 && y < 2 * CHUNK;
            assert_pixel(x - 6, y + 10, inside ? texel_of(top[y / SIDE][x / SIDE], SIDE, x % SIDE, y % SIDE) : BLACK);
        }
    }
    uint64_t first_picture = picture_hash();
    settle();
    assert_int_equal(picture_hash(), first_picture);
    for (int i = 0; i < layers * 4; i++)
        tecs_despawn(world, spawned[i]);
}

static void distant_layers_are_drawn_as_one_stack(void **state)
{
    (void)state;
    for (int layers = 1; layers <= 6; layers++)
        check_stacked_layers(layers, layers != 2, layers % 2);
}

static void a_settled_stack_shows_each_change_at_once(void **state)
{
    (void)state;
    TileChunk chunk = chunk_of((tecs_image){0}, 1, 1);
    tecs_entity chunks[6];
    for (int i = 0; i < 6; i++)
        chunks[i] = spawn_chunk(&chunk, (float)i * 16, 0);
    settle();
    tecs_get_mut(world, chunks[1], TileChunk)->tiles[1] = 0;
    frame();
    assert_pixel(16, 0, BLACK);

    settle();
    tecs_get_mut(world, chunks[1], Transform2D)->x = 32;
    tecs_get_mut(world, chunks[2], Transform2D)->x = 16;
    frame();
    assert_pixel(16, 0, WHITE);
    assert_pixel(32, 0, BLACK);

    settle();
    tecs_despawn(world, chunks[3]);
    frame();
    assert_int_equal(count_of(WHITE), 5 * 256 - 1);
    settle();
    assert_int_equal(count_of(WHITE), 5 * 256 - 1);
}

static void a_distant_chunk_may_leave_its_stack(void **state)
{
    (void)state;
    TileChunk chunk = chunk_of((tecs_image){0}, 1, 1);
    tecs_entity last = 0;
    for (int i = 0; i < 6; i++)
        last = spawn_chunk(&chunk, (float)i * 16, 0);
    assert_int_equal(frame().chunks_drawn, 6);
    tecs_get_mut(world, last, Transform2D)->x += 5;
    frame();
    assert_int_equal(count_of(WHITE), 6 * 256);
    assert_pixel(82, 3, BLACK);
    assert_pixel(100, 3, WHITE);
}

static void covered_tiles_are_not_drawn(void **state)
{
    (void)state;
    TileChunk ground = chunk_of(solid(RED, 24, 6), 6, 1), roof = chunk_of(solid(BLUE, 24, 6), 6, 0);
    for (int i = 2; i <= 200; i += 2)
        roof.tiles[i] = 1;
    spawn_chunk(&ground, 0, 0);
    tecs_entity above = spawn_chunk(&roof, 0, 0);
    assert_int_equal(frame().quads_drawn, 256);
    assert_int_equal(count_of(RED), 156 * 36);

    tecs_get_mut(world, above, TileChunk)->tiles[2] = 0;
    assert_int_equal(frame().quads_drawn, 256);
    assert_int_equal(count_of(RED), 157 * 36);

    tecs_set(world, above, TECS(Tint, .a = 0.5F));
    assert_int_equal(frame().quads_drawn, 355);
    tecs_set(world, above, TECS(Tint));
    assert_int_equal(frame().quads_drawn, 256);
    tecs_get_mut(world, above, Transform2D)->x = 1;
    assert_int_equal(frame().quads_drawn, 355);
    assert_pixel(18, 0, RED);
}

static void margin_spacing_offset_and_oversized_tiles(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 16, .y = 32),
               TECS(TileChunk, .tileset = gradient(28, 44), .tile_width = 12, .tile_height = 20, .columns = 2,
                    .margin = 1, .spacing = 2, .cell_width = 8, .cell_height = 8, .offset_x = 3, .offset_y = -2,
                    .tiles = {[1] = 4, [5] = 4 | TECS_TILE_FLIP_DIAGONAL}));
    frame();
    assert_pixel(19, 18, gradient_at(15, 23)); // its bottom left is at (16 + 3, 32 + 8 - 2)
    assert_pixel(30, 37, gradient_at(26, 42));
    assert_pixel(51, 26, gradient_at(15, 23)); // turned, it is 20 by 12 and keeps its bottom left
    assert_pixel(70, 37, gradient_at(26, 42));
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 2 * 12 * 20);
}

static void the_transform_and_tint_apply_to_the_grid(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(Transform2D, .x = 100, .y = 10, .rotation = (float)M_PI_2, .scale_x = 2),
               TECS(Tint, .g = 0, .b = 0.5F),
               TECS(TileChunk, .tileset = solid(WHITE, 8, 8), .tile_width = 8, .tile_height = 8, .tiles = {[18] = 1}));
    frame();
    assert_near(pixel(84, 26), 0xff0080ff, 1);
    assert_int_equal(count_of(pixel(91, 41)), 8 * 16);
}

static void ids_beyond_the_atlas_draw_nothing(void **state)
{
    (void)state;
    spawn_box(RED, -500, 0, 64); // its neighbour in the page
    tecs_spawn(world, TECS(TileChunk, .tileset = solid(GREEN, 16, 8), .tile_width = 8, .tile_height = 8,
                           .tiles = {0, 2, 3, 17, TECS_TILE_ID, TECS_TILE_FLIP_X}));
    frame();
    assert_int_equal(count_of(GREEN), 64);
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT - 64);
}

static void bad_fields_are_reported_once(void **state)
{
    (void)state;
    tecs_spawn(world, TECS(TileChunk, .tileset = solid(RED, 8, 8), .columns = 0, .tiles = {0, 1}));
    spawn_box(GREEN, 8, 8, 4);
    frame();
    frame();
    assert_error("0 columns");
    assert_int_equal(count_of(GREEN), 16);
}

static void spawn_field(int chunks_across, tecs_entity *first)
{
    TileChunk chunk = chunk_of(gradient(32, 32), TILE, 1);
    for (int i = chunks_across * chunks_across - 1; i >= 0; i--) {
        int column = i % chunks_across, row = i / chunks_across;
        *first = spawn_chunk(&chunk, (float)column * 16 * TILE, (float)row * 16 * TILE);
    }
}

static void chunks_share_a_draw_and_are_culled(void **state)
{
    (void)state;
    tecs_entity first;
    spawn_field(10, &first);
    *tecs_camera(world) = (Camera){.x = 256, .y = 256, .zoom = 1};
    tecs_render_stats stats = frame();
    assert_int_equal(stats.compute_culling, tecs_gl_has_compute());
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.chunks, 100);
    assert_int_equal(stats.chunks_drawn, 4);
    assert_in_range(stats.quads_drawn, 16 * 12, 18 * 14);

    *tecs_camera(world) = (Camera){.x = 640, .y = 640, .zoom = 0.05F};
    stats = frame();
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.chunks_drawn, 100);
    assert_in_range(stats.chunk_bytes, 100 * 1024, 100 * 1152);
}

static void an_unchanged_frame_uploads_nothing(void **state)
{
    (void)state;
    tecs_entity first;
    spawn_field(2, &first);
    spawn_box(RED, 10, 10, 4);
    assert_true(frame().grid_bytes > 0);
    tecs_render_stats stats = frame();
    assert_int_equal(stats.instance_bytes + stats.grid_bytes + stats.order_bytes + stats.image_bytes, 0);
    tecs_camera(world)->x += 3;
    stats = frame();
    assert_int_equal(stats.instance_bytes + stats.grid_bytes, 0);
}

static void an_edit_patches_its_chunk_alone(void **state)
{
    (void)state;
    tecs_entity first;
    spawn_field(2, &first);
    frame();
    tecs_get_mut(world, first, TileChunk)->tiles[2] = 6;
    tecs_render_stats stats = frame();
    assert_pixel(TILE, 0, gradient_at(TILE, TILE));
    assert_in_range(stats.grid_bytes + stats.instance_bytes, 4, 1152);
    assert_int_equal(stats.order_bytes, 0);

    ((TileChunk *)tecs_get(world, first, TileChunk))->tiles[1] = 0;
    assert_false(tecs_has(world, first, DirtyTileChunk));
    tecs_set(world, first, TECS(DirtyTileChunk));
    assert_in_range(frame().grid_bytes, 4, 1024);
    assert_pixel(0, 0, BLACK);
    assert_false(tecs_has(world, first, DirtyTileChunk));

    tecs_get_mut(world, first, Transform2D)->x -= 1;
    assert_int_equal(frame().grid_bytes, 0);
}

static void an_edit_out_of_sight_shows_on_arrival(void **state)
{
    (void)state;
    tecs_entity first;
    spawn_field(10, &first);
    frame();
    tecs_camera(world)->x += 1000;
    frame();
    tecs_get_mut(world, first, TileChunk)->tiles[1] = 2;
    assert_int_equal(frame().grid_bytes, 0);
    tecs_camera(world)->x -= 1000;
    frame();
    assert_pixel(0, 0, gradient_at(TILE, 0));
}

static void an_empty_chunk_draws_nothing(void **state)
{
    (void)state;
    tecs_entity chunk = tecs_spawn(world, TECS(TileChunk, .tileset = solid(RED, 32, 32)));
    assert_int_equal(frame().draws, 0);
    tecs_get_mut(world, chunk, TileChunk)->tiles[1] = 1;
    frame();
    assert_int_equal(count_of(RED), 32 * 32);
}

static void no_seams_and_no_bleeding(void **state)
{
    (void)state;
    uint32_t colors[24 * 24];
    for (int i = 0; i < 24 * 24; i++)
        colors[i] = i % 24 / 8 == 1 && i / 24 / 8 == 1 ? 0x00ff0080 : RED; // translucent, so that overlap shows too
    TileChunk chunk = chunk_of(image_of("island", 24, 24, colors), TILE, 5);
    chunk.columns = 3;
    for (int row = -5; row < 5; row++)
        for (int column = -5; column < 5; column++)
            spawn_chunk(&chunk, 4096 + (float)column * 128, (float)row * 128);
    for (int round = 0; round < 150; round++) {
        *tecs_camera(world) =
            (Camera){.x = 4096 + (float)random_below(4096) / (round % 2 ? 64 : 61.3F) - 32,
                     .y = (float)random_below(4096) / 64 - 32,
                     .zoom = round % 5 ? 0.2F + (float)random_below(1000) / 170 : (float)(1 + round % 4) / 2,
                     .rotation = round % 3 ? 0 : (float)random_below(628) / 100};
        frame();
        assert_int_equal(count_of(0x008000ff), WIDTH * HEIGHT);
    }
}

// So far from the origin a float is coarse, and neighbours disagree about the edge between them.
static void no_seams_between_scaled_chunks(void **state)
{
    (void)state;
    const float scale = 1.2F;
    TileChunk chunk = chunk_of(solid(GREEN, 32, 32), TILE, 1);
    for (int row = 2000; row < 2008; row++)
        for (int column = 2000; column < 2008; column++)
            tecs_set(world, spawn_chunk(&chunk, 0, 0),
                     TECS(Transform2D, .x = (float)column * 128 * scale, .y = (float)row * 128 * scale,
                          .scale_x = scale, .scale_y = scale));
    for (int round = 0; round < 150; round++) {
        *tecs_camera(world) = (Camera){.x = (float)(2001 + random_below(6)) * 128 * scale + (float)random_below(64) / 8,
                                       .y = (float)(2001 + random_below(6)) * 128 * scale + (float)random_below(64) / 8,
                                       .zoom = 2 + (float)random_below(100) / 30};
        frame();
        assert_int_equal(count_of(GREEN), WIDTH * HEIGHT);
    }
}

// Two tilesets, each with a chunk on either side of a border.
static void overlapping_tiles_are_ordered_one_by_one(void **state)
{
    (void)state;
    static const struct {
        tecs_order order;
        uint32_t front;
    } cases[] = {{TECS_RIGHT_DOWN, WHITE}, {TECS_RIGHT_UP, GREEN}, {TECS_LEFT_DOWN, BLUE}, {TECS_LEFT_UP, RED}};
    static const uint32_t colors[] = {RED, GREEN, BLUE, WHITE};
    for (size_t i = 0; i < 4; i++) {
        tecs_despawn_all(world);
        for (int corner = 3; corner >= 0; corner--) {
            int right = corner % 2, lower = corner / 2;
            TileChunk chunk = chunk_of(solid(colors[corner], 16, 16), 16, 0);
            chunk.cell_width = chunk.cell_height = 8;
            chunk.tiles[1 + (lower ? 0 : 240) + (right ? 0 : 15)] = 1;
            tecs_set(world, spawn_chunk(&chunk, right ? 64 : -64, lower ? 48 : -80),
                     TECS(DrawOrder, .by = cases[i].order));
        }
        assert_int_equal(frame().draws, 1);
        assert_pixel(66, 44, cases[i].front);
    }
}

static void a_walker_goes_behind_and_before_trees(void **state)
{
    (void)state;
    TileChunk ground = chunk_of(solid(GREY, 8, 8), 8, 1);
    tecs_entity walker = spawn_box(RED, 12, 34, 8);
    spawn_chunk(&ground, 0, 0);
    tecs_spawn(world, TECS(TileChunk, .tileset = solid(GREEN, 8, 24), .tile_width = 8, .tile_height = 24,
                           .cell_height = 8, .tiles = {[1 + 4 * 16 + 1] = 1})); // stands on y = 40
    frame();
    assert_int_equal(count_of(RED), 0);
    tecs_get_mut(world, walker, Transform2D)->y = 37;
    frame();
    assert_int_equal(count_of(RED), 64);
}

static void staggered_and_hexagonal_grids(void **state)
{
    (void)state;
    tecs_spawn(
        world,
        TECS(
            TileChunk, .tileset = gradient(16, 16), .tile_width = 16, .tile_height = 16,
            .grid = {.column_x = 32, .row_y = 24, .odd_row_x = 5, .hexagonal = true},
            .tiles = {
                [17] = 1, [2] = 1 | TECS_TILE_FLIP_DIAGONAL | TECS_TILE_TURN_120, [35] = 1 | TECS_TILE_FLIP_DIAGONAL}));
    frame();
    assert_pixel(5, 24, gradient_at(0, 0));
    assert_pixel(32, 0, gradient_at(15, 15)); // half a turn
    assert_pixel(74, 60, gradient_at(13, 8)); // (2.5, 4.5) from the centre, turned back by 60 degrees, is (5.1, 0.1)
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_flip_of_every_tile),
        TEST(small_tiles_are_found_by_pixel),
        TEST(distant_layers_are_drawn_as_one_stack),
        TEST(a_settled_stack_shows_each_change_at_once),
        TEST(a_distant_chunk_may_leave_its_stack),
        TEST(covered_tiles_are_not_drawn),
        TEST(margin_spacing_offset_and_oversized_tiles),
        TEST(the_transform_and_tint_apply_to_the_grid),
        TEST(ids_beyond_the_atlas_draw_nothing),
        TEST(bad_fields_are_reported_once),
        TEST(chunks_share_a_draw_and_are_culled),
        TEST(an_unchanged_frame_uploads_nothing),
        TEST(an_edit_patches_its_chunk_alone),
        TEST(an_edit_out_of_sight_shows_on_arrival),
        TEST(an_empty_chunk_draws_nothing),
        TEST(no_seams_and_no_bleeding),
        TEST(no_seams_between_scaled_chunks),
        TEST(overlapping_tiles_are_ordered_one_by_one),
        TEST(a_walker_goes_behind_and_before_trees),
        TEST(staggered_and_hexagonal_grids),
    };
    return RUN_TESTS(tests);
}
