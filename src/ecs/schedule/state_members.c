// A state's list of the entities that its policies have changed, with an index by entity.
#include "ecs/schedule/state_members.h"

#include "base/memory.h"

tecs_state_member *tecs_member_find(const tecs_state_members *members, tecs_entity entity)
{
    uint32_t number = tecs_index_find(&members->by_entity, entity);
    return number ? &members->list.at[number - 1] : NULL;
}

tecs_state_member *tecs_member_of(tecs_state_members *members, tecs_entity entity)
{
    tecs_state_member *known = tecs_member_find(members, entity);
    if (known)
        return known;
    if (!ARRAY_RESERVE(members->list, (size_t)members->list.count + 1) ||
        !tecs_index_add(&members->by_entity, entity, members->list.count + 1))
        return NULL;
    members->list.at[members->list.count] = (tecs_state_member){.entity = entity};
    return &members->list.at[members->list.count++];
}

void tecs_member_forget(tecs_state_members *members, tecs_entity entity)
{
    uint32_t number = tecs_index_find(&members->by_entity, entity);
    if (!number)
        return;
    members->list.at[number - 1] = (tecs_state_member){0};
    tecs_index_remove(&members->by_entity, entity, number);
}

void tecs_members_prune(tecs_state_members *members, const tecs_world *world)
{
    uint32_t kept = 0;
    tecs_index_clear(&members->by_entity);
    ARRAY_EACH (member, members->list)
        if (!tecs_member_is_blank(member) && tecs_alive(world, member->entity) &&
            tecs_index_add(&members->by_entity, member->entity, kept + 1))
            members->list.at[kept++] = *member;
    members->list.count = kept;
}

void tecs_members_free(tecs_state_members *members)
{
    tecs_free(members->list.at);
    tecs_index_free(&members->by_entity);
    *members = (tecs_state_members){0};
}
