// <windows.h> beside the engine's headers, with the one or the other first. Also compiled as C++.
#if WINDOWS_FIRST
#include <windows.h>
#endif

#include <tecs/tecs.h>

#include "all_headers.h" // also those that a game includes by itself

#include <windows.h>

#include <setjmp.h>
#include <stdarg.h>

TECS_BEGIN_C
#include <cmocka.h>
TECS_END_C

TECS_COMPONENT(Door, (Rectangle, frame), TECS_REQUIRES(Rectangle));

static void the_component_keeps_its_name(void **state)
{
    (void)state;
    assert_string_equal(TECS_TYPE(Rectangle)->name, "Rectangle");
    assert_string_equal(TECS_TYPE(Door)->fields[0].type_name, "Rectangle");

    tecs_world *world = tecs_world_create();
    tecs_entity door = tecs_spawn(world, TECS(Door)), box = tecs_spawn(world, TECS(Rectangle, .width = 7));
    const Rectangle *shape = tecs_get(world, box, Rectangle);
    assert_true(shape->width == 7 && tecs_has(world, door, Rectangle));
    tecs_remove(world, box, Rectangle);
    assert_false(tecs_has(world, box, Rectangle));
    tecs_world_destroy(world);
}

static void the_function_still_draws(void **state)
{
    (void)state;
    HDC device = CreateCompatibleDC(NULL);
    HBITMAP bitmap = CreateBitmap(8, 8, 1, 32, NULL);
    SelectObject(device, bitmap);
    SetPixel(device, 4, 4, RGB(0, 0, 0));
    assert_true(Rectangle(device, 0, 0, 8, 8));
    assert_int_equal(GetPixel(device, 4, 4), RGB(255, 255, 255));
    DeleteDC(device);
    DeleteObject(bitmap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_component_keeps_its_name),
                                       cmocka_unit_test(the_function_still_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
