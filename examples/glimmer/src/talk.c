// A mole speaks to the first who comes up to it. Its object has a name, and the properties `line1`, `line2` ...
#include "glimmer.h"

#include <stdio.h>

TECS_TAG(Mole);
TECS_RESOURCE(Talk, (int, object), (int, line, 1), TECS_PERSISTENT);

static tecs_entity make_mole(tecs_world *world, const tecs_tiled_placement *placement, void *user)
{
    (void)user;
    PointLight2D lamp = light_of(0xfff0a0, 48, 1.4F);
    return dressed(world, placement,
                   tecs_spawn(world, TECS(Mole), TECS(Hitbox2D, .radius = 14, .senses = HERO, .groups = 0),
                              TECS_FROM(PointLight2D, &lamp)));
}

static void greet(tecs_world *world, const void *event, void *user)
{
    (void)user;
    tecs_entity mole = ((const OverlapEnter *)event)->trigger;
    if (!tecs_has(world, mole, Mole) || !cover_play(world, "Talk"))
        return;
    tecs_set_resource(world, TECS(Talk, .object = tecs_get(world, mole, TiledObject)->id));
    tecs_remove(world, mole, Hitbox2D);
}

static void speak(tecs_world *world, float dt)
{
    (void)dt;
    Talk *talk = tecs_resource(world, Talk);
    const tecs_tiled_object *mole = tecs_tiled_object_by_id(cave_map(world), talk->object);
    char property[16];
    snprintf(property, sizeof property, "line%d", talk->line);
    const char *line = mole ? tecs_tiled_text(mole->properties, property, NULL) : NULL;
    if (!line || tecs_action_pressed(world, "pause"))
        tecs_pop_state(world);
    else if (tecs_ui_dialogue(world, translated(world, mole->name), translated(world, line), .markup = true,
                              .font_size = 9))
        talk->line++;
}

void talk_plugin(tecs_world *world)
{
    tecs_create_state(world, .name = "Talk");
    tecs_tiled_register_object(world, .class_name = "Mole", .call = make_mole);
    tecs_observe(world, 0, OverlapEnter, .call = greet);
    tecs_add_system(world, .name = "speak", .phase = TECS_UPDATE, .order = 1, .run = speak,
                    .run_if = tecs_in_state("Talk"));
}
