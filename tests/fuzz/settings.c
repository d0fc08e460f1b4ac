// A player's settings file is taken whole or set aside, and the bindings that it gives can be written and read again.
#include "folder.h"
#include "fuzz.h"

#include <string.h>
#include <tecs/tecs.h>
#include <tecs/ui.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_input("settings.txt", data, size);
    tecs_app *app = tecs_app_create(&(tecs_config){0});
    REQUIRE(app);
    tecs_world *world = tecs_app_world(app);
    REQUIRE(tecs_bind_action(world, "jump", "key:space gamepad:a") &&
            tecs_ui_attach(world, &(tecs_ui_theme){0}, &(bool){0}));
    REQUIRE(tecs_ui_load_settings(world, in_memory("settings.txt"), false));

    const tecs_ui_settings *settings = tecs_ui_settings_of(world);
    char *bindings = strdup(tecs_bindings_text(world));
    REQUIRE(bindings && settings->master >= 0 && settings->master <= 1);
    if (access(in_memory("settings.txt"), F_OK) != 0)
        REQUIRE(settings->master == 1 && !*bindings && access(in_memory("settings.txt.damaged"), F_OK) == 0);
    REQUIRE(tecs_set_bindings_text(world, bindings) && strcmp(tecs_bindings_text(world), bindings) == 0);
    tecs_update(world, 0.01);
    REQUIRE(!tecs_stats(world).errors);
    free(bindings);
    tecs_app_destroy(app);
    return 0;
}
