// Pausing on a fault, under a red bar.
#include "native/dev/host.h"
#include "native/dev/trace.h"

#include <limits.h>
#include <tecs/ecs.h>
#include <tecs/ecs/replug.h>
#include <tecs/gfx.h>

void tecs_dev_complain(dev_host *host, const char *trouble)
{
    snprintf(host->trouble, sizeof host->trouble, "%s", trouble);
}

void tecs_dev_set_condition(dev_host *host, dev_condition next)
{
    host->condition = next;
    tecs_app_suspend(host->native.app, next != RUNNING);
    if (next == RUNNING)
        host->fault[0] = 0;
}

bool tecs_dev_attempt(dev_host *host, void (*step)(void *host), dev_condition on_fault)
{
    tecs_fault fault;
    if (tecs_os_guard(step, host, &fault))
        return true;
    tecs_describe_fault(&fault, host->fault, sizeof host->fault);
    fprintf(stderr, "%s\n", host->fault);
    tecs_unwind(host->native.world);
    tecs_dev_set_condition(host, on_fault > host->condition ? on_fault : host->condition);
    tecs_os_recovered();
    return false;
}

void tecs_dev_restart(dev_host *host, const char *why)
{
    snprintf(host->restart, sizeof host->restart, "%s", why);
}

// ---- The bar ----

enum {
    MAX_LINES = 14,
    MARGIN = 10
};

static void draw_bar(tecs_world *world, float dt)
{
    (void)dt;
    const dev_host *host = tecs_user(world);
    const char *message = *host->trouble ? host->trouble : *host->fault ? host->fault : host->broken.cause;
    if (!*message)
        return;
    size_t length = 0;
    for (int line = 0; line < MAX_LINES && message[length]; line++)
        length += 1 + strcspn(message + length + 1, "\n");
    char shown[2048];
    snprintf(shown, sizeof shown, "%.*s%s", (int)length, message, strlen(message + length) > 1 ? "\n..." : "");

    float width = (float)tecs_window(world).width;
    Text text = {.text = shown, .size = 16, .wrap_width = width - 2 * MARGIN};
    float height = tecs_text_measure(&text).height + 2 * MARGIN;
    tecs_draw(world, TECS(Transform2D, .x = width / 2, .y = height / 2),
              TECS(Rectangle, .width = width, .height = height), TECS(Tint, .r = 0.7F, .g = 0.08F, .b = 0.08F));
    tecs_draw(world, TECS(Transform2D, .x = MARGIN, .y = MARGIN), TECS_FROM(Text, &text));
}

bool tecs_dev_install_bar(dev_host *host)
{
    return tecs_add_system(host->native.world, .name = "dev.bar", .phase = TECS_POST_RENDER, .order = INT_MAX,
                           .run = draw_bar, .user = host);
}

void tecs_dev_draw_paused(const dev_host *host)
{
    static const char *const systems[] = {"gfx.begin", "gfx.scene", "dev.bar", "gfx.overlay", "native.present"};
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        tecs_run_system(host->native.world, systems[i], 0);
}
