// The draw.scene_ cases: moving drawables of the kinds that a game mixes. The size's name says which. Their twins are
// in love/scenes.lua, and our side of draw.scene_lua is love/scenes_tecs.lua.
#include "bench.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

enum {
    LABELS = 300
};

static const float TURN = 1.0F / 32; // radians a frame

static bool is(const bench_case *c, const char *size_name)
{
    return strcmp(c->size_name, size_name) == 0;
}

// Each side has its own way to smooth an edge, to round a turned corner, and to rasterise a glyph.
static likeness likeness_of(const bench_case *c)
{
    return is(c, "turned") || is(c, "shapes") || is(c, "text") ? (likeness){40, 12} : (likeness){1, 3};
}

static void write_inputs(void)
{
    for (int i = 0; i < SPRITE_IMAGES; i++)
        write_actor(i);
    run_program((char *[]){"cp", FONT_FILE, "font.ttf", NULL});
}

static void turn(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    for (int i = 0; i < rows->count; i++)
        at[i].rotation += TURN;
}

static void count_up(tecs_rows *rows)
{
    int *score = rows->user;
    for (int i = 0; i < rows->count; i++) {
        char text[32];
        snprintf(text, sizeof text, "Score %d", ++*score);
        tecs_set(rows->world, rows->entities[i], TECS(Text, .text = text, .size = 12));
    }
}

static void dress(const bench_case *c, tecs_world *world, tecs_entity entity, int i, tecs_image image,
                  tecs_material flash)
{
    if (!is(c, "shapes"))
        tecs_set(world, entity, TECS(Sprite, .image = image));
    else if (i % 2)
        tecs_set(world, entity, TECS(Rectangle, .width = ACTOR, .height = ACTOR));
    else
        tecs_set(world, entity, TECS(Circle, .radius = ACTOR / 2.0F));

    if (is(c, "shapes"))
        tecs_set(world, entity, TECS(Tint, .r = (float)(i % 6) / 5, .g = (float)(i % 4) / 3));
    if (is(c, "turned"))
        tecs_get_mut(world, entity, Transform2D)->rotation = (float)(i % 200) * TURN;
    if (is(c, "translucent"))
        tecs_set(world, entity, TECS(Tint, .a = (float)(i % 3 + 2) / 5));
    if (is(c, "blends") && i % 10 == 0)
        tecs_set(world, entity, TECS(Blend, .mode = TECS_BLEND_ADD));
    if (is(c, "materials") && i % 10 == 0)
        tecs_set(world, entity, TECS(Material, .id = flash, .p0 = 0.6F));
}

static double whole_frame(tecs_world *world, int frame, void *user)
{
    (void)frame, (void)user;
    return finish_frame(world, tecs_os_seconds());
}

void scene_c(const bench_case *c)
{
    write_inputs();
    tecs_world *world = open_world(NULL);
    look_at(world, WIDTH / 2.0, HEIGHT / 2.0);
    tecs_image images[SPRITE_IMAGES];
    for (int i = 0; i < SPRITE_IMAGES; i++)
        images[i] = tecs_image_load(world, write_actor(i).text);
    tecs_material flash = tecs_material_create(
        world, "flash", "void material(inout Surface s) { s.color.rgb = mix(s.color.rgb, vec3(1), s.params.x); }");
    uint32_t seed = 1;
    for (int i = 0; i < c->size; i++)
        dress(c, world, spawn_mover(world, &seed, 1), i, images[i % SPRITE_IMAGES], flash);
    for (int i = 0; is(c, "text") && i < LABELS; i++) {
        tecs_entity label = spawn_mover(world, &seed, 1);
        tecs_set(world, label, TECS(Text));
        tecs_get_mut(world, label, Transform2D)->z = 1;
    }

    int score = 0;
    add_movement(world);
    tecs_add_system(world, .phase = TECS_UPDATE, .each = count_up, .include = TECS_TYPES(Text), .user = &score);
    if (is(c, "turned"))
        tecs_add_system(world, .phase = TECS_UPDATE, .each = turn, .include = TECS_TYPES(Transform2D, Speed));
    duel(c, world, whole_frame, NULL, likeness_of(c));
    close_world(world);
}

void scene_lua(const bench_case *c)
{
    write_inputs();
    setenv("TECS_HEADLESS", "1", true); // with these two, a frame does not wait for its time
    setenv("TECS_FRAMES", "1000000", true);
    duel(c, NULL, NULL, NULL, likeness_of(c));
}
