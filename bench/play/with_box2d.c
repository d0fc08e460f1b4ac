// play.query on Box2D's tree, fully rebuilt and without margins, which is when it is quickest.
#include "contest/contest.h"
#include "play/hitboxes.h"

#include <box2d/collision.h>

static b2DynamicTree tree;

typedef struct found {
    uint64_t ids[MOST_FOUND];
    int count;
} found;

static b2AABB box_around(float x, float y, float side)
{
    return (b2AABB){{x - side / 2, y - side / 2}, {x + side / 2, y + side / 2}};
}

static void open_tree(void)
{
    tree = b2DynamicTree_Create();
    for (size_t i = 0; i < bench_size; i++)
        b2DynamicTree_CreateProxy(&tree, box_around(scattered(i, 0), scattered(i, 1), HITBOX_SIDE), 1, i);
    b2DynamicTree_Rebuild(&tree, true);
}

static void close_tree(void)
{
    b2DynamicTree_Destroy(&tree);
}

static bool collect(int proxy, uint64_t id, void *context)
{
    (void)proxy;
    found *list = context;
    list->ids[list->count++] = id;
    return list->count < MOST_FOUND;
}

static void query(void)
{
    uint64_t tally = 0;
    for (size_t i = 0; i < bench_size; i++) {
        found list;
        list.count = 0;
        b2DynamicTree_Query(&tree, box_around(query_at(i, 0), query_at(i, 1), QUERY_SIDE), 1, collect, &list);
        for (int k = 0; k < list.count; k++)
            tally += list.ids[k];
    }
    bench_tally = (double)tally;
}

static double digest(void)
{
    return 0;
}

const bench_side with_box2d = {"box2d", open_tree, close_tree, digest,
                               (const bench_work[]){{"query", .first = query}, {0}}};
