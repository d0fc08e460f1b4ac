// Hearts, gems, gold and messages, drawn afresh in each frame and sharp at any size of window.
#include "glimmer.h"

#include <stdio.h>

TECS_RESOURCE(News, (tecs_string, text), (float, seconds));

static Transform2D on_screen(tecs_world *world, float x, float y)
{
    tecs_window_info window = tecs_window(world);
    float height = tecs_pipeline(world)->virtual_height, scale = fmaxf(floorf(window.height / height), 1);
    return (Transform2D){.x = window.width / 2.0F + x * scale,
                         .y = window.height / 2.0F + (y - height / 2) * scale,
                         .layer = 1,
                         .scale_x = scale,
                         .scale_y = scale};
}

void show_text(tecs_world *world, float x, float y, float size, uint32_t rgb, const char *text)
{
    Transform2D at = on_screen(world, x, y), below = on_screen(world, x + 0.5F, y + 0.7F);
    Text label = {.text = text, .size = size, .align = TECS_ALIGN_CENTER};
    Tint tint = tint_of(rgb), shade = tint_of(0x0a0812);
    tecs_draw(world, TECS_FROM(Transform2D, &below), TECS_FROM(Text, &label), TECS(Pivot), TECS_FROM(Tint, &shade));
    tecs_draw(world, TECS_FROM(Transform2D, &at), TECS_FROM(Text, &label), TECS(Pivot), TECS_FROM(Tint, &tint));
}

void show_sprite(tecs_world *world, float x, float y, Sprite sprite)
{
    Transform2D at = on_screen(world, x, y);
    tecs_draw(world, TECS_FROM(Transform2D, &at), TECS_FROM(Sprite, &sprite));
}

void show_panel(tecs_world *world, float y, float width, float height, float opacity)
{
    Transform2D at = on_screen(world, 0, y);
    tecs_draw(world, TECS_FROM(Transform2D, &at), TECS(Tint, .r = 0.04F, .g = 0.03F, .b = 0.08F, .a = opacity),
              TECS(Rectangle, .width = width, .height = height, .corner_radius = 6));
}

void announce(tecs_world *world, const char *text)
{
    tecs_set_resource(world, TECS(News, .text = text, .seconds = 2.5F));
}

static void show_message(tecs_world *world, float y, float size, uint32_t rgb, const char *text)
{
    tecs_text_size extent = tecs_text_measure(&(Text){.text = text, .size = size});
    show_panel(world, y, extent.width + 16, extent.height + 8, 0.75F);
    show_text(world, 0, y, size, rgb, text);
}

static void show_count(tecs_world *world, float x, int frame, uint32_t rgb, const char *count)
{
    show_sprite(world, x, 13, tecs_sheet_sprite(things, frame));
    show_text(world, x + 20, 13, 9, rgb, count);
}

static void show_status(tecs_world *world, float dt)
{
    (void)dt;
    tecs_entity hero = tecs_by_key(world, "hero");
    show_panel(world, 13, 176, 18, 0.75F);
    for (int i = 0; i < FULL_HEALTH; i++) {
        int frame = i < tecs_get(world, hero, Health)->points ? HEART_FRAME : LOST_HEART_FRAME;
        show_sprite(world, -76 + 11 * i, 13, tecs_sheet_sprite(things, frame));
    }
    char count[32];
    int found = tecs_resource(world, Cave)->gems_found;
    snprintf(count, sizeof count, "%d / %d", found, found + gems_left());
    show_count(world, -6, GEM_FRAME, 0xffb8f0, count);
    snprintf(count, sizeof count, "%d", tecs_resource(world, Quest)->gold);
    show_count(world, 48, COIN_FRAME, 0xffe060, count);

    tecs_entity near[8];
    size_t touched = tecs_sensed(world, hero, near, 8);
    for (size_t i = 0; i < touched && i < 8; i++)
        if (tecs_has(world, near[i], Sign))
            show_message(world, 220, 8, 0xf0e4d0, tecs_get(world, near[i], Sign)->text);
}

static void show_news(tecs_world *world, float dt)
{
    News *news = tecs_resource(world, News);
    news->seconds -= dt;
    if (news->seconds > 0)
        show_message(world, 40, 11, 0xffe060, news->text);
}

void hud_plugin(tecs_world *world)
{
    tecs_set_resource(world, TECS(News));
    tecs_add_system(world, .name = "show_status", .phase = TECS_POST_RENDER, .run = show_status,
                    .run_if = tecs_negate(tecs_in_state("Title")));
    tecs_add_system(world, .name = "show_news", .phase = TECS_POST_RENDER, .order = 1, .run = show_news);
}
