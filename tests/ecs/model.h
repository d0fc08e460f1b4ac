// A naive reference for the ECS: an array of entities, each with a flag and a number for every component.
#pragma once

#include "support.h"

TECS_COMPONENT(Small, (int, value, 1));
TECS_COMPONENT(Wide, (int, value, 2), TECS_ARRAY(double, ballast, 9));
TECS_COMPONENT(Needy, (int, value, 3), (char, odd), TECS_REQUIRES(Small));
TECS_COMPONENT(Rare, (int, value, 4), TECS_SPARSE);
TECS_COMPONENT(RareNeedy, (int, value, 5), TECS_SPARSE, TECS_REQUIRES(Wide));
TECS_COMPONENT(Labelled, (int, value, 6), (tecs_string, label), TECS_REQUIRES(Rare));
TECS_TAG(Flag);
TECS_TAG(RareFlag, TECS_SPARSE);

// Those with a value come first.
enum {
    SMALL,
    WIDE,
    NEEDY,
    RARE,
    RARE_NEEDY,
    LABELLED,
    VALUED,
    FLAG = VALUED,
    RARE_FLAG,
    DISABLED,
    CHILD_OF,
    KINDS
};
enum {
    MAX_BEINGS = 4096,
    QUERIES = 10
};

#define BIT(kind) (1U << (kind))

typedef struct being {
    tecs_entity id, parent;
    bool alive;
    unsigned has, shown; // by id, and as queries see it
    bool was_alive;      // as queries see it
    int values[VALUED];
    unsigned written; // a bit for each query that must visit it
} being;

typedef struct probe {
    unsigned include, exclude, any, changed;
    bool notices;
    tecs_query *query;
    bool members[MAX_BEINGS]; // by slot, from its callbacks
} probe;

typedef struct model {
    being beings[MAX_BEINGS];
    int count;
} model;

const tecs_type *type_of_kind(int kind);
being *being_of(model *state, tecs_entity id);
bool probe_matches(const probe *query, unsigned has);
void probe_open(tecs_world *in, probe *query);
void check_by_id(tecs_world *in, const being *expected);
void check_query(model *state, probe *query, int number, bool staged);
