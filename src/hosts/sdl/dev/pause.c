// Pausing on a fault, under a red bar.
#include "hosts/sdl/dev/dev_host.h"
#include "hosts/sdl/dev/trace.h"

#include <tecs/ecs.h>
#include <tecs/ecs/order.h>
#include <tecs/ecs/replug.h>
#include <tecs/gfx.h>

void tecs_dev_set_condition(dev_host *host, dev_condition next)
{
    host->condition = next;
    tecs_app_suspend(host->sdl.app, next != RUNNING);
    if (next == RUNNING)
        tecs_dev_resume(host->session);
}

bool tecs_dev_run_guarded(dev_host *host, void (*step)(void *host), dev_condition on_fault)
{
    return tecs_dev_run_guarded_with(host, step, host, on_fault);
}

bool tecs_dev_run_guarded_with(dev_host *host, void (*step)(void *argument), void *argument, dev_condition on_fault)
{
    tecs_fault fault;
    if (tecs_os_guard(step, argument, &fault))
        return true;
    char description[4096];
    tecs_describe_fault(&fault, description, sizeof description);
    tecs_dev_pause(host->session, description);
    tecs_unwind(host->sdl.world);
    tecs_dev_set_condition(host, on_fault > host->condition ? on_fault : host->condition);
    tecs_os_recovered();
    return false;
}

// ---- The bar ----

static void draw_bar(tecs_world *world, float dt)
{
    (void)dt;
    const dev_host *host = tecs_user(world);
    const tecs_dev_bar *bar = tecs_dev_bar_of(host->session, true);
    if (!bar)
        return;
    float width = (float)tecs_window(world).width;
    Text text = {.text = bar->text, .size = 16, .wrap_width = width - 2 * bar->margin};
    float height = tecs_text_measure(&text).height + 2 * bar->margin;
    tecs_draw(world, TECS(Transform2D, .x = width / 2, .y = height / 2),
              TECS(Rectangle, .width = width, .height = height),
              TECS(Tint, .r = bar->red, .g = bar->green, .b = bar->blue));
    tecs_draw(world, TECS(Transform2D, .x = bar->margin, .y = bar->margin), TECS_FROM(Text, &text));
}

static void capture(tecs_world *world, float dt)
{
    (void)dt;
    tecs_inspector_capture(((const dev_host *)tecs_user(world))->sdl.app);
}

bool tecs_dev_install_bar(dev_host *host)
{
    return tecs_add_system(host->sdl.world, .name = "dev.bar", .phase = TECS_POST_RENDER, .order = TECS_ORDER_DEV_BAR,
                           .run = draw_bar, .user = host) &&
           tecs_add_system(host->sdl.world, .name = "dev.capture", .phase = TECS_RENDER_LAST,
                           .order = TECS_ORDER_PRESENT - 1, .run = capture, .user = host);
}

void tecs_dev_draw_paused(void *user)
{
    const dev_host *host = user;
    tecs_draw_paused(host->sdl.app, "dev.bar");
    tecs_inspector_capture(host->sdl.app);
    tecs_run_system(host->sdl.world, "native.present", 0);
}
