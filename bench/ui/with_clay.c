// The same table in Clay, which measures its texts with the engine's font, and keeps those measures.
#define CLAY_IMPLEMENTATION
#include "ui/table.h"

#include <clay.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tecs/gfx/text.h>

static bench_table table;
static void *memory;
static Clay_RenderCommandArray commands;

static Clay_Dimensions measure(Clay_StringSlice slice, Clay_TextElementConfig *config, void *user)
{
    (void)user;
    char text[16];
    snprintf(text, sizeof text, "%.*s", slice.length, slice.chars);
    tecs_text_size size = tecs_text_measure(&(Text){.text = text, .size = config->fontSize});
    return (Clay_Dimensions){ceilf(size.width), ceilf(size.height)};
}

static void declare_row(int half, int row)
{
    uint16_t spacing = (uint16_t)table.spacing;
    // clang-format off
    CLAY_AUTO_ID({.layout = {.sizing = {CLAY_SIZING_GROW(0), CLAY_SIZING_FIXED(ROW_HEIGHT + spacing)},
                             .padding = CLAY_PADDING_ALL(spacing), .childGap = spacing,
                             .childAlignment.y = CLAY_ALIGN_Y_CENTER},
                  .backgroundColor = {51, 51, 77, 255}}) {
        CLAY_AUTO_ID({.layout.sizing = {CLAY_SIZING_FIXED(ICON_SIDE + spacing), CLAY_SIZING_FIXED(ICON_SIDE)},
                      .backgroundColor = {255, 128, 0, 255}}) {}
        for (int i = 0; i < LABELS; i++) {
            Clay_String text = {.length = (int32_t)strlen(table.labels[half][row][i]), .chars = table.labels[half][row][i]};
            CLAY_TEXT(text, {.fontSize = FONT_SIZE, .textColor = {255, 255, 255, spacing * 63.75F}});
        }
        CLAY_AUTO_ID({.layout.sizing = {CLAY_SIZING_GROW(0), CLAY_SIZING_FIXED(spacing)},
                      .backgroundColor = {0, 255, 0, 255}}) {}
    }
    // clang-format on
}

static void frame(void)
{
    uint16_t spacing = (uint16_t)table.spacing;
    Clay_BeginLayout();
    // clang-format off
    CLAY_AUTO_ID({.layout.sizing = {CLAY_SIZING_GROW(0), CLAY_SIZING_GROW(0)}}) {
        for (int half = 0; half < HALVES; half++) {
            CLAY_AUTO_ID({.layout = {.sizing.width = CLAY_SIZING_PERCENT(0.5F), .padding = CLAY_PADDING_ALL(spacing),
                                     .childGap = spacing, .layoutDirection = CLAY_TOP_TO_BOTTOM}}) {
                for (int row = 0; row < ROWS; row++)
                    declare_row(half, row);
            }
        }
    }
    // clang-format on
    commands = Clay_EndLayout(0);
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
    uint32_t size = Clay_MinMemorySize();
    memory = malloc(size);
    Clay_Initialize(Clay_CreateArenaWithCapacityAndMemory(size, memory), (Clay_Dimensions){WINDOW_WIDTH, WINDOW_HEIGHT},
                    (Clay_ErrorHandler){0});
    Clay_SetMeasureTextFunction(measure, NULL);
    table_reset(&table);
    frame();
}

static void close_side(void)
{
    Clay_SetCurrentContext(NULL);
    free(memory);
}

// The bars, which are the green boxes, lie where all else in their rows has left room.
static double digest_side(void)
{
    double digest = 0;
    for (int i = 0; i < commands.length; i++) {
        const Clay_RenderCommand *command = &commands.internalArray[i];
        Clay_BoundingBox box = command->boundingBox;
        if (command->commandType == CLAY_RENDER_COMMAND_TYPE_RECTANGLE &&
            command->renderData.rectangle.backgroundColor.g == 255)
            digest += box.x * 2 + box.width + box.y * 2;
    }
    return digest;
}

const bench_side with_clay = {"clay", open_side, close_side, digest_side,
                              (const bench_work[]){{"layout", .before = change_all, .first = frame},
                                                   {"still", .before = change_label, .first = frame},
                                                   {0}}};
