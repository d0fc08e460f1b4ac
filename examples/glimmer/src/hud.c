// Hearts, gems, gold, the minimap and messages.
#include "glimmer.h"

#include <stdio.h>

TECS_RESOURCE(News, (tecs_string, text), (float, seconds)); // since it was announced

static const float margin = 4;

// The middle of a frame of things.png.
static void show_icon(tecs_world *world, int frame)
{
    Sprite sprite = tecs_sheet_sprite(things, frame);
    tecs_ui_image(world, sprite.image, .region = {sprite.x + 2, sprite.y + 2, 12, 12}, .width = 12);
}

static void show_count(tecs_world *world, int frame, uint32_t rgb, const char *count)
{
    tecs_ui_row(world, .gap = 1);
    show_icon(world, frame);
    tecs_ui_label(world, count, .color = color_of(rgb));
    tecs_ui_end(world);
}

static void show_progress(tecs_world *world, tecs_ui_anchor anchor)
{
    char count[32];
    int found = tecs_resource(world, Cave)->gems_found;
    tecs_ui_panel(world, .id = "progress", .anchor = anchor, .x = anchor == TECS_UI_TOP ? 0 : margin, .y = margin,
                  .padding = 3, .gap = 1);
    tecs_ui_image(world, tecs_image_find("minimap"), .width = 66);
    tecs_ui_row(world, .justify = TECS_UI_STRETCH, .padding = 1);
    snprintf(count, sizeof count, "%d/%d", found, found + gems_left());
    show_count(world, GEM_FRAME, 0xffb8f0, count);
    snprintf(count, sizeof count, "%d", tecs_resource(world, Quest)->gold);
    show_count(world, COIN_FRAME, 0xffe060, count);
    tecs_ui_end(world);
    tecs_ui_end(world);
}

static void show_sign(tecs_world *world, const Sign *sign, int player, tecs_ui_anchor anchor)
{
    tecs_ui_panel(world, .anchor = anchor, .x = anchor == TECS_UI_BOTTOM ? 0 : margin, .y = margin,
                  .max_width = anchor == TECS_UI_BOTTOM ? 300 : 190);
    tecs_ui_row(world, .gap = 6);
    tecs_ui_label(world, translated(world, sign->text));
    if (sign->action)
        tecs_ui_label(world, tecs_action_label(world, player, sign->action), .color = color_of(0xffe060));
    tecs_ui_end(world);
    tecs_ui_end(world);
}

// Arabic mirrors the interface, but the first player's view stays on the left.
static void show_hero(tecs_world *world, int player, int players)
{
    tecs_entity hero = hero_of(world, player), near[8];
    bool at_start = (player == 1) != (players > 1 && language_of(world) == ARABIC);
    tecs_ui_panel(world, .id = camera_of(player), .anchor = at_start ? TECS_UI_TOP_LEFT : TECS_UI_TOP_RIGHT,
                  .x = margin, .y = margin, .padding = 3);
    tecs_ui_row(world, .gap = TECS_UI_NONE);
    for (int i = 0; i < FULL_HEALTH; i++)
        show_icon(world, i < tecs_get(world, hero, Health)->points ? HEART_FRAME : LOST_HEART_FRAME);
    tecs_ui_end(world);
    tecs_ui_end(world);

    tecs_ui_anchor below = players == 1 ? TECS_UI_BOTTOM : at_start ? TECS_UI_BOTTOM_LEFT : TECS_UI_BOTTOM_RIGHT;
    size_t touched = tecs_sensed(world, hero, near, 8);
    for (size_t i = 0; i < touched && i < 8; i++)
        if (tecs_has(world, near[i], Sign) && !roused_boss())
            show_sign(world, tecs_get(world, near[i], Sign), player, below);
}

static void show_boss(tecs_world *world, tecs_entity entity)
{
    const Boss *boss = tecs_get(world, entity, Boss);
    tecs_ui_panel(world, .id = "boss", .anchor = TECS_UI_BOTTOM, .y = margin, .width = 130, .padding = 5, .gap = 2);
    tecs_ui_label(world, translated(world, boss->name), .align = TECS_UI_CENTER);
    tecs_ui_progress(world, (float)tecs_get(world, entity, Health)->points / boss->full_health, .height = 4,
                     .color = color_of(0xe8384c));
    tecs_ui_end(world);
}

static void show_status(tecs_world *world, float dt)
{
    (void)dt;
    int players = tecs_resource(world, Quest)->players;
    show_progress(world, players > 1 ? TECS_UI_TOP : TECS_UI_TOP_RIGHT);
    for (int player = 1; player <= players; player++)
        show_hero(world, player, players);
    if (roused_boss())
        show_boss(world, roused_boss());
}

void announce(tecs_world *world, const char *text)
{
    tecs_set_resource(world, TECS(News, .text = text));
}

static void show_news(tecs_world *world, float dt)
{
    News *news = tecs_resource(world, News);
    news->seconds += dt;
    if (!news->text || news->seconds > 2.5F)
        return;
    float rise = tecs_ease_at(TECS_EASE_OUT_BACK, fminf(news->seconds, 2.5F - news->seconds) / 0.4F);
    tecs_ui_panel(world, .id = "news", .anchor = TECS_UI_BOTTOM, .y = 66 * rise - 30);
    tecs_ui_label(world, translated(world, news->text), .font_size = 10, .color = color_of(0xffe060));
    tecs_ui_end(world);
}

void hud_plugin(tecs_world *world)
{
    tecs_set_resource(world, TECS(News));
    tecs_add_system(world, .name = "show_status", .phase = TECS_POST_UPDATE, .run = show_status,
                    .run_if = tecs_in_state("Play"));
    tecs_add_system(world, .name = "show_news", .phase = TECS_POST_UPDATE, .run = show_news);
}
