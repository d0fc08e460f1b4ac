// Finding room for the padded copies of sprites, and making them.
#include "render/scene/padded_sprites.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "render/scene/atlas.h"

// Puts the sprite after the last one, or at the start of a new row.
static bool find_room(tecs_padded_sprites *padded, tecs_padded_sprite *sprite)
{
    int padding = tecs_padding_of(sprite->source.width, sprite->source.height);
    int width = sprite->source.width + 2 * padding, height = sprite->source.height + 2 * padding;
    if (padded->left + width > PADDED_SHEET_SIDE) {
        padded->left = 0;
        padded->top = padded->bottom;
    }
    if (padded->top + height > PADDED_SHEET_SIDE)
        return false;
    sprite->x = (uint16_t)(padded->left + padding);
    sprite->y = (uint16_t)(padded->top + padding);
    padded->left += width;
    padded->bottom = larger_int(padded->bottom, padded->top + height);
    return true;
}

bool tecs_padded_sprites_place(tecs_padded_sprites *padded, uint16_t page, uint32_t source, uint32_t size,
                               uint32_t *place)
{
    _Static_assert(LARGEST_PADDED <= UINT8_MAX, "a side takes one byte of the key");
    uint64_t key = (uint64_t)source << 32 | (uint64_t)page << 16 | size >> 16 << 8 | (size & UINT8_MAX);
    uint32_t found = tecs_index_find(&padded->by_source, key);
    *place = 0;
    if (!found) {
        tecs_padded_sprite sprite = {
            .source = {(int)(source & UINT16_MAX), (int)(source >> 16), (int)(size & UINT16_MAX), (int)(size >> 16)},
            .page = page};
        if (!find_room(padded, &sprite))
            return true;
        found = padded->all.count + 1;
        if (!ARRAY_RESERVE(padded->all, found) || !tecs_index_add(&padded->by_source, key, found))
            return false;
        padded->all.at[padded->all.count++] = sprite;
    }
    *place = (uint32_t)padded->all.at[found - 1].y << 16 | padded->all.at[found - 1].x;
    return true;
}

bool tecs_padded_sprites_copy(tecs_padded_sprites *padded, const tecs_atlas *atlas)
{
    if (!tecs_gpu_texture_fit(atlas->device, &padded->sheet, GPU_RGBA8, PADDED_SHEET_SIDE, PADDED_SHEET_SIDE))
        return false;
    for (; padded->copied < padded->all.count; padded->copied++) {
        const tecs_padded_sprite *sprite = &padded->all.at[padded->copied];
        tecs_rect source = sprite->source;
        int padding = tecs_padding_of(source.width, source.height);
        tecs_rect room = {sprite->x - padding, sprite->y - padding, source.width + 2 * padding,
                          source.height + 2 * padding};
        if (!ARRAY_COVER(padded->clear, (size_t)room.width * (size_t)room.height))
            return false;
        tecs_gpu_texture_write(&padded->sheet, room, padded->clear.at);
        tecs_gpu_texture_copy(atlas->device, &atlas->pages.at[sprite->page].planes[PLANE_COLOR], source, &padded->sheet,
                              sprite->x, sprite->y);
    }
    return true;
}

void tecs_padded_sprites_clear(tecs_padded_sprites *padded)
{
    if (padded->all.count)
        tecs_index_clear(&padded->by_source);
    padded->all.count = padded->copied = 0;
    padded->left = padded->top = padded->bottom = 0;
}

void tecs_padded_sprites_free(tecs_padded_sprites *padded)
{
    tecs_free(padded->all.at);
    tecs_free(padded->clear.at);
    tecs_index_free(&padded->by_source);
}
