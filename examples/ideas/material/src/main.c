// A material colours each pixel of a drawable, and takes parameters from the entity.
#include <tecs/tecs.h>

static const char ripples[] = "void material(inout Surface s) {"
                              "    float wave = sin(length(s.uv - 0.5) * s.params.x - s.time * 4.0);"
                              "    s.color.rgb = mix(vec3(0.1, 0.3, 0.7), vec3(0.6, 0.9, 1.0), wave * 0.5 + 0.5);"
                              "}";

static void game(tecs_world *world)
{
    tecs_material water = tecs_material_create(world, "ripples", ripples);
    for (int i = -1; i <= 1; i++)
        tecs_spawn(world, TECS(Transform2D, .x = i * 100), TECS(Circle, .radius = 45),
                   TECS(Material, .id = water, .p0 = 40 + i * 25));
}

TECS_MAIN(.game = game, .render.virtual_height = 180);
