// The ui.* cases. A side declares the table, lays it out, and makes its list of things to draw; neither side draws.
#include "contest/game_world.h"
#include "ui/table.h"

#include <stdio.h>
#include <tecs/gfx/host.h>
#include <tecs/ui.h>

static void write_label(bench_table *table, unsigned number, unsigned value)
{
    unsigned half = number / LABELS / ROWS, row = number / LABELS % ROWS;
    snprintf(table->labels[half][row][number % LABELS], sizeof table->labels[0][0][0], "%u", value % 1000);
    table->revisions[half][row]++;
}

void table_reset(bench_table *table)
{
    *table = (bench_table){.spacing = 2};
    for (unsigned number = 0; number < HALVES * ROWS * LABELS; number++)
        write_label(table, number, number * 7);
}

void table_change_all(bench_table *table)
{
    table->spacing = 2 + (int)(++table->round % 3);
    for (int row = 0; row < HALVES * ROWS; row++)
        table->revisions[row / ROWS][row % ROWS]++;
}

void table_change_label(bench_table *table)
{
    table->round++;
    write_label(table, table->round * 31 % (HALVES * ROWS * LABELS), table->round * 13);
}

// ---- Tecs ----

static bench_table table;
static tecs_world *world;
static bool uses_revisions, digesting;
static double digest;

static void declare_row(int half, int row)
{
    float spacing = (float)table.spacing;
    if (tecs_ui_row(world, .height = ROW_HEIGHT + spacing, .padding = spacing, .gap = spacing,
                    .color = {0.2F, 0.2F, 0.3F, 1}, .revision = uses_revisions ? table.revisions[half][row] : 0) ||
        digesting) {
        tecs_ui_box(world, .width = ICON_SIDE + spacing, .height = ICON_SIDE, .color = {1, 0.5F, 0, 1});
        tecs_ui_end(world);
        for (int i = 0; i < LABELS; i++)
            tecs_ui_label(world, table.labels[half][row][i], .color = {1, 1, 1, spacing / 4});
        tecs_ui_box(world, .grow = 1, .height = spacing, .color = {0, 1, 0, 1});
        tecs_ui_end(world);
        if (digesting)
            digest += tecs_ui_bounds(world).left + tecs_ui_bounds(world).right + tecs_ui_bounds(world).top * 2;
    }
    tecs_ui_end(world);
}

static void declare(tecs_world *own)
{
    tecs_ui_row(own, .width_share = 1, .height_share = 1, .gap = TECS_UI_NONE, .align = TECS_UI_START);
    for (int half = 0; half < HALVES; half++) {
        tecs_ui_box(own, .width_share = 0.5F, .padding = (float)table.spacing, .gap = (float)table.spacing);
        for (int row = 0; row < ROWS; row++)
            declare_row(half, row);
        tecs_ui_end(own);
    }
    tecs_ui_end(own);
}

static void frame(void)
{
    tecs_run_system(world, "ui.begin", 0);
    game_world_run(declare);
    tecs_run_system(world, "ui.end", 0);
}

static void change_all(void)
{
    table_change_all(&table);
}

static void change_label(void)
{
    table_change_label(&table);
}

static void open_side(void)
{
    world = game_world_open(NULL);
    tecs_gfx_set_target(world, &(tecs_target){.width = WINDOW_WIDTH, .height = WINDOW_HEIGHT, .no_context = true});
    tecs_ui_install(world, .height = TECS_UI_NONE, .font_size = FONT_SIZE);
    table_reset(&table);
    frame();
}

static double digest_side(void)
{
    digest = 0;
    digesting = true;
    frame();
    digesting = false;
    return digest;
}

static void use_revisions(void)
{
    uses_revisions = true;
    frame();
}

static const bench_side with_tecs = {
    "tecs", open_side, game_world_close, digest_side,
    (const bench_work[]){{"layout", .before = change_all, .first = frame},
                         {"still", .setup = use_revisions, .before = change_label, .first = frame},
                         {0}}};

int main(int argc, char **argv)
{
    static const bench_case cases[] = {
        {"layout", .scales = {{"1k", 1003, 300}}}, {"still", .scales = {{"1k", 1003, 300}}}, {0}};
    return bench_main(&(bench_group){"ui", cases, {&with_tecs, &with_clay}}, argc, argv);
}
