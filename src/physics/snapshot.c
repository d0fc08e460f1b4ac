// The part of the physics that components do not hold: the contacts, the impulses that keep a stack steady, and how the
// last step left each collider.
#include "physics/state.h"

// Then come so many saved_collider, saved_contact and saved_joint.
typedef struct header {
    uint32_t colliders, contacts, joints;
    uint32_t gravity_is_set;
    tecs_vec2 gravity;
} header;

_Static_assert(sizeof(saved_collider) == 32 && sizeof(saved_contact) == 72 && sizeof(saved_joint) == 56,
               "snapshots hold these on every platform");

static bool is_worth_saving(tecs_world *world, const saved_collider *saved)
{
    return tecs_has(world, saved->entity, Collider2D) && !tecs_has(world, saved->entity, Disabled);
}

static bool append(tecs_buffer *out, const void *data, size_t size)
{
    return !size || tecs_buffer_append(out, data, size);
}

static bool save(tecs_world *world, tecs_buffer *out, void *user)
{
    const physics *p = user;
    header head = {0, p->saved_contacts.count, p->saved_joints.count, p->gravity_is_set,
                   p->gravity_is_set ? p->gravity : (tecs_vec2){0}};
    ARRAY_EACH (saved, p->saved_colliders)
        head.colliders += is_worth_saving(world, saved);
    bool ok = append(out, &head, sizeof head);
    ARRAY_EACH (saved, p->saved_colliders)
        ok = ok && (!is_worth_saving(world, saved) || append(out, saved, sizeof *saved));
    return ok && append(out, p->saved_contacts.at, head.contacts * sizeof(saved_contact)) &&
           append(out, p->saved_joints.at, head.joints * sizeof(saved_joint));
}

static bool is_sound(const saved_contact *contact)
{
    double sum = (double)contact->from.x + contact->from.y + contact->to.x + contact->to.y;
    for (int i = 0; i < CP_MAX_CONTACTS_PER_ARBITER; i++)
        sum += (double)contact->points[i].normal_impulse + contact->points[i].tangent_impulse;
    return contact->a && contact->b && contact->point_count <= CP_MAX_CONTACTS_PER_ARBITER && isfinite(sum);
}

static bool check(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)world;
    physics *p = user;
    header head = {0};
    memcpy(&head, data, size < sizeof head ? size : sizeof head);
    uint64_t contacts_at = sizeof head + (uint64_t)head.colliders * sizeof(saved_collider);
    uint64_t joints_at = contacts_at + (uint64_t)head.contacts * sizeof(saved_contact);
    bool sound = size == joints_at + (uint64_t)head.joints * sizeof(saved_joint) &&
                 isfinite((double)head.gravity.x + head.gravity.y);
    for (uint32_t i = 0; sound && i < head.contacts; i++) {
        saved_contact contact;
        memcpy(&contact, (const char *)data + contacts_at + i * sizeof contact, sizeof contact);
        sound = is_sound(&contact);
    }
    if (!sound)
        return tecs_fail("its rigid bodies' contacts are damaged");
    return ARRAY_RESERVE(p->saved_contacts, head.contacts) && ARRAY_RESERVE(p->saved_joints, head.joints);
}

// A collider that there is no memory for counts as changed, which only wakes it.
static void load(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)size;
    physics *p = user;
    header head = {0};
    const char *next = data;
    if (data) {
        memcpy(&head, next, sizeof head);
        next += sizeof head;
    }
    p->gravity_is_set = head.gravity_is_set;
    p->gravity = head.gravity_is_set ? head.gravity : (tecs_vec2){p->options.gravity_x, p->options.gravity_y};
    p->may_have_losses = true;
    p->level_revision = 0;

    p->saved_colliders.count = 0;
    for (uint32_t i = 0; i < head.colliders; i++, next += sizeof(saved_collider)) {
        saved_collider saved;
        memcpy(&saved, next, sizeof saved);
        if (tecs_alive(world, saved.entity) && ARRAY_COVER(p->saved_colliders, tecs_slot_of(saved.entity)))
            p->saved_colliders.at[tecs_slot_of(saved.entity)] = saved;
    }
    if ((p->saved_contacts.count = head.contacts))
        memcpy(p->saved_contacts.at, next, head.contacts * sizeof(saved_contact));
    if ((p->saved_joints.count = head.joints))
        memcpy(p->saved_joints.at, next + head.contacts * sizeof(saved_contact), head.joints * sizeof(saved_joint));
    if (!tecs_index_contacts(&p->saved_pairs, &p->saved_contacts))
        tecs_report_error(world, "physics");
}

bool tecs_physics_add_snapshot_handler(physics *p)
{
    return tecs_add_snapshot_handler(p->world, .name = "tecs.physics", .save = save, .check = check, .load = load,
                                     .user = p);
}
