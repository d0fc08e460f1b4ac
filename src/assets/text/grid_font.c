// Fonts that are cut from a grid of cells.
#include "assets/text/bitmap_font.h"
#include "assets/text/unicode.h"
#include "base/bom.h"
#include "base/geometry.h"

static const char ASCII[] =
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

typedef struct cutter {
    const tecs_font_options *options;
    tecs_face *face;
    tecs_bitmap page;
    tecs_ink ink;
    int columns, rows;
    int baseline; // as found under the letter H
} cutter;

// The smallest part of a cell that holds its pixels; without a width if it has none.
static tecs_rect ink_of(const cutter *grid, tecs_rect cell)
{
    int left = cell.width, top = cell.height, right = 0, bottom = 0;
    for (int y = 0; y < cell.height; y++)
        for (int x = 0; x < cell.width; x++)
            if (tecs_bitmap_has_ink(grid->page, cell.x + x, cell.y + y, grid->ink)) {
                left = smaller_int(left, x);
                top = smaller_int(top, y);
                right = larger_int(right, x + 1);
                bottom = y + 1;
            }
    return right ? (tecs_rect){left, top, right - left, bottom - top} : (tecs_rect){0};
}

// A blank cell is a character that the font lacks.
static bool cut_cell(cutter *grid, uint32_t code, int column, int row)
{
    const tecs_font_options *options = grid->options;
    tecs_rect cell = {options->margin + column * (options->cell_width + options->spacing),
                      options->margin + row * (options->cell_height + options->spacing), options->cell_width,
                      options->cell_height};
    tecs_rect ink = ink_of(grid, cell);
    if (!ink.width)
        return true;
    tecs_bitmap_glyph *glyph = tecs_bitmap_font_add(grid->face, code);
    if (!glyph)
        return false;
    glyph->advance = options->proportional ? ink.width + 1 : cell.width;
    glyph->image = (tecs_glyph_image){.left = options->proportional ? 0 : ink.x, .top = ink.y};
    if (code == 'H')
        grid->baseline = ink.y + ink.height;
    tecs_rect region = {cell.x + ink.x, cell.y + ink.y, ink.width, ink.height};
    return tecs_bitmap_font_cut(grid->face, glyph, grid->page, region, grid->ink);
}

static bool cut_cells(cutter *grid)
{
    const char *given = grid->options->characters;
    int column = 0, row = 0;
    for (const char *next = given && *given ? given + tecs_bom_length(given) : ASCII; *next;) {
        uint32_t code = utf8_next(&next);
        if (code == '\r')
            continue;
        if (code == '\n' || column == grid->columns) {
            column = 0;
            row++;
        }
        if (code == '\n')
            continue;
        if (row >= grid->rows) // a sheet of ASCII may end early, as one of capitals does
            return !given || tecs_fail("there are more characters than its image has cells, which is %d rows of %d",
                                       grid->rows, grid->columns);
        if (!cut_cell(grid, code, column++, row))
            return false;
    }
    return true;
}

static bool finish(cutter *grid)
{
    const tecs_font_options *options = grid->options;
    tecs_face *face = grid->face;
    if (!face->bitmaps->pixel_count)
        return tecs_fail("all of its cells are blank");
    int baseline = options->baseline ? options->baseline : grid->baseline;
    ARRAY_EACH (glyph, face->bitmaps->glyphs)
        glyph->image.top -= baseline;
    face->em = face->line_height = (float)options->cell_height;
    face->ascent = (float)baseline;
    tecs_bitmap_glyph *space = tecs_bitmap_font_add(face, ' ');
    if (space)
        space->advance = options->proportional ? (options->cell_width + 1) / 2 : options->cell_width;
    return space && tecs_bitmap_font_finish(face);
}

static bool is_within(int value, int least)
{
    return value >= least && value <= LARGEST_IMAGE;
}

static bool count_cells(cutter *grid)
{
    const tecs_font_options *options = grid->options;
    if (!grid->page.pixels)
        return tecs_fail("its image is not loaded");
    if (!is_within(options->cell_width, 1) || !is_within(options->cell_height, 1) || !is_within(options->margin, 0) ||
        !is_within(options->spacing, 0) || !is_within(options->baseline, 0))
        return tecs_fail("cells need a width and height above 0, and no measure may be negative or above %d",
                         LARGEST_IMAGE);
    grid->columns = (grid->page.width - options->margin + options->spacing) / (options->cell_width + options->spacing);
    grid->rows = (grid->page.height - options->margin + options->spacing) / (options->cell_height + options->spacing);
    grid->ink = tecs_bitmap_is_opaque(grid->page) ? INK_KEYED : INK_COLORS;
    return (grid->columns > 0 && grid->rows > 0) ||
           tecs_fail("no cell of %dx%d fits into its image, which is %dx%d", options->cell_width, options->cell_height,
                     grid->page.width, grid->page.height);
}

tecs_face *tecs_grid_font_cut(const char *name, const tecs_font_options *options)
{
    tecs_image_info image = tecs_image_describe(options->image);
    cutter grid = {options, .page = {(uint8_t *)image.pixels, image.width, image.height},
                   .baseline = options->cell_height};
    if (count_cells(&grid) && (grid.face = tecs_bitmap_font_new()) && cut_cells(&grid) && finish(&grid))
        return grid.face;
    tecs_face_free(grid.face);
    tecs_wrap_error("%s", name);
    return NULL;
}
