// draw.views: several views of moving sprites in one frame, against the sum of a frame with each view alone.
//
// Alone, a view is drawn in the quickest way that there is: by the main camera, straight onto a target of its size.
#include "bench.h"
#include "os/os.h"

#include <string.h>

enum {
    SPRITES = 100000,
    MOST_VIEWS = 4,
    MOST_FRAMES = 8,
};

// Side by side, or two by two. Each looks at the part of the screenful of sprites that is opposite its own.
static tecs_rect area_of(int view, int count)
{
    int height = count == 2 ? HEIGHT : HEIGHT / 2;
    return (tecs_rect){view % 2 * WIDTH / 2, view / 2 * height, WIDTH / 2, height};
}

static tecs_vec2 centre_of(tecs_rect area)
{
    return (tecs_vec2){WIDTH - (float)area.x - (float)area.width / 2, HEIGHT - (float)area.y - (float)area.height / 2};
}

static void populate(tecs_world *world)
{
    uint32_t seed = 1;
    tecs_image images[SPRITE_IMAGES];
    for (int i = 0; i < SPRITE_IMAGES; i++)
        images[i] = tecs_image_load(world, write_sprite(i).text);
    for (int i = 0; i < SPRITES; i++)
        tecs_set(world, spawn_mover(world, &seed, 1), TECS(Sprite, .image = images[i % SPRITE_IMAGES]));
    add_movement(world);
}

static void add_cameras(tecs_world *world, int count)
{
    static const char *const names[MOST_VIEWS] = {"first", "second", "third", "fourth"};
    tecs_camera_view_of(world, NULL)->inactive = true;
    for (int i = 0; i < count; i++) {
        tecs_rect area = area_of(i, count);
        tecs_vec2 centre = centre_of(area);
        require(tecs_camera_create(world, .name = names[i], .x = centre.x, .y = centre.y,
                                   .viewport = {(float)area.x, (float)area.y, (float)area.width, (float)area.height}));
    }
}

static tecs_world *open_lone_view(tecs_rect area, uint32_t framebuffer)
{
    tecs_world *world = tecs_world_create();
    require(world && tecs_gfx_install(world, NULL));
    tecs_gfx_set_target(world, &(tecs_target){.framebuffer = framebuffer, .width = area.width, .height = area.height});
    populate(world);
    look_at(world, centre_of(area).x, centre_of(area).y);
    return world;
}

// Puts what a lone view has just drawn in its place in the picture of all.
static void read_into(tecs_world *world, tecs_rect area, uint8_t *picture)
{
    tecs_buffer pixels = {0};
    require(tecs_gfx_read_pixels(world, &pixels));
    for (size_t row = 0, size = (size_t)area.width * 4; row < (size_t)area.height; row++)
        memcpy(picture + ((area.y + row) * WIDTH + area.x) * 4, pixels.data + row * size, size);
    tecs_buffer_free(&pixels);
}

void views(const bench_case *c)
{
    static uint8_t ours[WIDTH * HEIGHT * 4], theirs[WIDTH * HEIGHT * 4];
    tecs_world *world = open_world(NULL), *lone[MOST_VIEWS] = {0};
    populate(world);
    add_cameras(world, c->size);
    finish_frame(world, 0);
    for (int i = 0; i < c->size; i++) {
        lone[i] = open_lone_view(area_of(i, c->size), tecs_gfx_bound_framebuffer());
        finish_frame(lone[i], 0);
    }

    double together[ROUNDS * MOST_FRAMES], alone[ROUNDS * MOST_FRAMES] = {0};
    int frames = ROUNDS * c->frames;
    for (int frame = 0; frame < frames; frame++) {
        together[frame] = finish_frame(world, tecs_os_seconds());
        if (frame == frames - 1)
            read_into(world, (tecs_rect){0, 0, WIDTH, HEIGHT}, ours);
        for (int i = 0; i < c->size; i++) {
            alone[frame] += finish_frame(lone[i], tecs_os_seconds());
            if (frame == frames - 1)
                read_into(lone[i], area_of(i, c->size), theirs);
        }
    }
    require_alike(c, ours, theirs, WIDTH, HEIGHT, (likeness){1, 0});
    print_row(c, median(together, frames), median(alone, frames), "alone");
    for (int i = 0; i < c->size; i++)
        tecs_world_destroy(lone[i]);
    close_world(world);
}
