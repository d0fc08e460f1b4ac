#include "level.h"

#include <stdlib.h>
#include <string.h>

static uint64_t random_state;

void seed_random(uint64_t seed)
{
    random_state = seed * 0x9e3779b97f4a7c15U;
}

double random_between(double low, double high)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(random_state >> 11) * 0x1p-53;
}

piece piece_for(char letter)
{
    static const piece pieces[128] = {
        ['#'] = {.count = 4, .points = {{0, 0}, {16, 0}, {16, 16}, {0, 16}}},
        ['_'] = {.count = 4, .points = {{0, 8}, {0, 16}, {16, 16}, {16, 8}}},
        ['/'] = {.count = 3, .points = {{0, 16}, {16, 0}, {16, 16}}},
        ['\\'] = {.count = 3, .points = {{0, 0}, {0, 16}, {16, 16}}},
        ['^'] = {.count = 3, .points = {{8, 16}, {16, 0}, {16, 16}}},
        ['a'] = {.count = 3, .points = {{0, 16}, {16, 8}, {16, 16}}},
        ['b'] = {.count = 4, .points = {{0, 8}, {16, 0}, {16, 16}, {0, 16}}},
        ['='] = {.count = 4, .points = {{0, 0}, {16, 0}, {16, 4}, {0, 4}}, .one_way = true},
        [','] = {.count = 2, .points = {{16, 0}, {0, 16}}, .open = true, .one_way = true},
        ['|'] = {.count = 2, .points = {{8, 16}, {8, 0}}, .open = true},
    };
    return pieces[(int)letter];
}

// Half are on a coarse grid, where edges often run along each other and cross at corners.
piece random_polygon(void)
{
    piece p = {.count = (int)random_between(3, MAX_CORNERS + 1)};
    double grid = random_between(0, 1) < 0.5 ? 8 : 1.0 / 256;
    for (int i = 0; i < p.count; i++) {
        p.points[i].x = round(random_between(-8, 24) / grid) * grid;
        p.points[i].y = round(random_between(-8, 24) / grid) * grid;
    }
    return p;
}

static tecs_point corner_of(const level *l, int column, int row, int index)
{
    const piece *p = &l->cells[row][column];
    return (tecs_point){column * CELL + p->points[index % p->count].x, row * CELL + p->points[index % p->count].y};
}

static bool supply(tecs_boundaries *boundaries, uint64_t region, void *user)
{
    level *l = user;
    l->supplied++;
    for (int i = 0; i < REGION_SIDE * REGION_SIDE; i++) {
        int column = (int)region % SIDE + i % REGION_SIDE, row = (int)region / SIDE + i / REGION_SIDE;
        const piece *p = &l->cells[row][column];
        tecs_point points[MAX_CORNERS];
        for (int k = 0; k < p->count; k++)
            points[k] = corner_of(l, column, row, k);
        if (!tecs_boundaries_add(boundaries, points, p->count, !p->open, p->one_way))
            return false;
    }
    return true;
}

static tecs_extent around_cells(int column, int row, int side)
{
    return (tecs_extent){(column - 1) * CELL, (row - 1) * CELL, (column + side + 1) * CELL, (row + side + 1) * CELL};
}

void level_set(level *l, int column, int row, piece p)
{
    int left = column - column % REGION_SIDE, top = row - row % REGION_SIDE;
    l->cells[row][column] = p;
    assert_true(tecs_boundaries_declare(l->boundaries, top * SIDE + left, around_cells(left, top, REGION_SIDE)));
    tecs_boundaries_edit(l->boundaries, around_cells(column, row, 1));
}

level *level_create(const char *rows)
{
    level *l = calloc(1, sizeof *l);
    assert_non_null(l);
    l->world = tecs_world_create();
    l->boundaries = tecs_boundaries_create(supply, l);
    l->root = tecs_spawn(l->world, TECS(Boundaries2D, .boundaries = l->boundaries));
    for (int column = 0, row = 0; *rows; rows++) {
        if (*rows == '\n') {
            column = 0;
            row++;
        } else {
            level_set(l, column++, row, piece_for(*rows));
        }
    }
    return l;
}

void level_fill(level *l, const char *letters)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        level_set(l, i % SIDE, i / SIDE, piece_for(letters[(int)random_between(0, (double)strlen(letters))]));
}

void level_destroy(level *l)
{
    tecs_world_destroy(l->world);
    tecs_boundaries_destroy(l->boundaries);
    free(l);
}

static bool is_near(int column, int row, double x, double y)
{
    return fabs((column + 0.5) * CELL - x) < 2 * CELL && fabs((row + 0.5) * CELL - y) < 2 * CELL;
}

bool level_holds(const level *l, double x, double y)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        const piece *p = &l->cells[row][column];
        bool inside = false;
        for (int k = 0; k < p->count && !p->open && !p->one_way && is_near(column, row, x, y); k++) {
            tecs_point a = corner_of(l, column, row, k), b = corner_of(l, column, row, k + 1);
            if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
                inside = !inside;
        }
        if (inside)
            return true;
    }
    return false;
}

double level_edge_distance(const level *l, double x, double y)
{
    double nearest = INFINITY;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        for (int k = 0; k < l->cells[row][column].count && is_near(column, row, x, y); k++) {
            tecs_point a = corner_of(l, column, row, k), b = corner_of(l, column, row, k + 1);
            double dx = b.x - a.x, dy = b.y - a.y;
            double t = fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy + 1e-12), 0), 1);
            nearest = fmin(nearest, hypot(a.x + t * dx - x, a.y + t * dy - y));
        }
    }
    return nearest;
}
