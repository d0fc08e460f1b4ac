// Relationships: sparse components that point from a source entity to a target, and can be followed both ways.
//
//     TECS_RELATIONSHIP(Likes, (float, strength, 1));
//     tecs_set(world, ann, TECS(Likes, .target = bob));
//
// tecs_get gives the source's oldest link, tecs_remove drops them all, and a query matches any target. A link goes when
// either end is despawned. Its `target` is changed by tecs_set alone.
#pragma once

#include <tecs/ecs/world.h>

TECS_BEGIN_C

TECS_RELATIONSHIP(ChildOf, TECS_CASCADE);

// clang-format off
#define tecs_link(world, source, R, target)   ((R *)tecs_link_raw(world, source, TECS_TYPE(R), target)) // or NULL
#define tecs_unlink(world, source, R, target) tecs_unlink_raw(world, source, TECS_TYPE(R), target)

// Each writes up to `capacity` entities, oldest link first, and returns how many there are. Descendants are the sources
// of an exclusive relationship, their sources and so on, depth first, each before its own.
#define tecs_targets(world, source, R, out, capacity)   tecs_targets_raw(world, source, TECS_TYPE(R), out, capacity)
#define tecs_sources(world, target, R, out, capacity)   tecs_sources_raw(world, target, TECS_TYPE(R), out, capacity)
#define tecs_descendants(world, root, R, out, capacity) tecs_descendants_raw(world, root, TECS_TYPE(R), out, capacity)
// clang-format on

void *tecs_link_raw(tecs_world *world, tecs_entity source, const tecs_type *type, tecs_entity target);
void tecs_unlink_raw(tecs_world *world, tecs_entity source, const tecs_type *type, tecs_entity target);
size_t tecs_targets_raw(tecs_world *world, tecs_entity source, const tecs_type *type, tecs_entity *out,
                        size_t capacity);
size_t tecs_sources_raw(tecs_world *world, tecs_entity target, const tecs_type *type, tecs_entity *out,
                        size_t capacity);
size_t tecs_descendants_raw(tecs_world *world, tecs_entity root, const tecs_type *type, tecs_entity *out,
                            size_t capacity);

tecs_entity tecs_parent(tecs_world *world, tecs_entity child); // by ChildOf; 0 if it has none

TECS_END_C
