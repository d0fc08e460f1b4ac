-- C games under `tecs dev`: the precompiled header, and the edits that cannot show.
local suite = require("suite")
local case, equal, holds, lacks = suite.case, suite.equal, suite.holds, suite.lacks

-- Each source, and whether it gets a precompiled header.
local sources = {
    direct = { true, '#include <tecs/tecs.h>\n#include "once.h"\n' },
    indirect = { true, '#include <stdio.h>\n#include "parts/guarded.h"\n' },
    on_the_path = { true, "#include <vendored.h>\n" },
    outside = { true, '#define top_speed 3\n#include "../../common.h"\n' },
    saved_on_windows = { true, '\239\187\191// a comment\r\n#  include "tecs/tecs.h"\r\n' },
    -- These compile only if they see no more of the engine than they ask for, and no sooner.
    ecs_alone = { true, "#include <tecs/ecs.h>\ntypedef int Sprite;\n" },
    features = { true, '#define _GNU_SOURCE\n#include "once.h"\n#include <string.h>\nvoid *found = memmem;\n' },
    without = { false, "/* #include <tecs/tecs.h> */\ntypedef int Key;\n" },
    switched_off = { false, '#if 0\n#include "once.h"\n#endif\ntypedef int Key;\n' },
    renamed = { false, "#define Key EngineKey\n#include <tecs/tecs.h>\n#undef Key\ntypedef int Key;\n" },
}

for compiler in (os.getenv("COMPILERS") or "cc"):gmatch("%S+") do
    case("each way of including the engine builds, and is precompiled where it can be, with " .. compiler, function()
        local game = suite.project({
            ["tecs.ini"] = "[c]\nflags = -Wextra -Werror -Winvalid-pch -I vendor\n",
            ["../common.h"] = "#include <tecs/tecs.h>\n",
            ["vendor/vendored.h"] = '#include "../src/once.h"\n',
            ["src/once.h"] = "#pragma once\n#include <tecs/tecs.h>\nTECS_TAG(Hero, TECS_REQUIRES(Transform2D));\n",
            ["src/parts/guarded.h"] = '#ifndef guarded_h\n#define guarded_h\n#include "once.h"\n#endif\n',
            ["src/main.c"] = [[
                #include "once.h"
                #include <stdio.h>
                static void game(tecs_world *world) {
                    tecs_entity hero = tecs_spawn(world, TECS(Hero), TECS(Tint, .r = 0));
                    printf("layer %d green %g\n", tecs_get(world, hero, Transform2D)->layer,
                           tecs_get(world, hero, Tint)->g);
                }
                TECS_MAIN(.game = game);]],
        })
        for name, source in pairs(sources) do
            game:write("src/" .. name .. ".c", source[2])
        end
        game:dev(nil, "CC=" .. compiler):expect("layer 1 green 1\n")
        for name, source in pairs(sources) do
            local object = "build/.tecs/dev/src/" .. name .. ".c.o"
            local commands = game:run("ninja -f build/.tecs/dev/build.ninja -t commands " .. object)
            equal(name .. tostring(commands:find(".gch", 1, true) ~= nil), name .. tostring(source[1]))
            if source[1] then
                lacks(game:run("nm " .. object), "Name_type")
            end
        end
    end)
end

case("an edit that cannot show says so, and how to see it", function()
    local game = suite.project({ [".keep"] = "" })
    game:run("tecs new .")
    game:write("src/level.h", "#define WIDTH 480\nenum { HEIGHT = 288 };\nfloat margin(void);\n")
    game:write("src/level.c", "static const float sides[] = {0, 0};\nfloat margin(void) { return sides[0]; }\n")
    game:edit("src/main.c", "#include <math.h>", '#include "level.h"\n#include <math.h>')
    game:edit("src/main.c", ".right = 480, .bottom = 288", ".right = WIDTH + margin(), .bottom = HEIGHT")
    game:edit("src/main.c", "    tecs_observe(",
        "tecs_spawn(world, TECS(Transform2D, .x = tecs_random(world), .y = 1));\n" .. 'puts("plugged"); tecs_observe(')
    game:dev():expect("plugged\n")

    -- Gives what the save made the console say. The asset's line marks the end of that.
    local function noticesOf(path, old, new)
        game:edit(path, old, new)
        game:expect("[tecs dev] reloaded code\n")
        game:edit("assets/garden.tmx", "<map ", "<map  ")
        game:expect("changed 1 file(s)\n")
        local before = game.passed
        game:expect("reloaded assets/garden.tmx")
        return before .. game.passed
    end
    local START = "[tecs dev] start runs only at startup, so the edit does not show: F9 restarts afresh\n"
    holds(noticesOf("src/main.c", ".collision = true", ".collision = false"), START)
    holds(noticesOf("src/level.h", "480", "400"), START)
    holds(noticesOf("src/level.h", "288", "200"), START)
    holds(noticesOf("src/level.c", "{0, 0}", "{8, 0}"), START)
    local printed = noticesOf("src/main.c", ".radius = 4", ".radius = 5")
    holds(printed, "[tecs dev] make_coin has already made its entities, so the edit shows only in new ones: F9")
    lacks(printed, "make_hero")
    lacks(printed, "start runs")
    holds(noticesOf("src/main.c", ".y = 1)", ".y = 2)"), "[tecs dev] the plugin has already spawned its entities")

    lacks(noticesOf("src/main.c", "speed = 90", "speed = 120"), "F9")
    lacks(noticesOf("src/main.c", '"Coins: %d"', '"Gold: %d"'), "F9")
    lacks(noticesOf("src/main.c", "    tecs_tiled_spawn(", "    // The garden.\n\n    tecs_tiled_spawn ("), "F9")
end)

suite.finish()
