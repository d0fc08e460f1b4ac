// The game's end of its talk with `tecs dev`, which src/cli/dev_game.h describes.
#pragma once

#include <tecs/base.h>

typedef struct tecs_channel {
    int socket; // -1 if the game was started by something else, such as a debugger
    bool closed;
    tecs_buffer received;
    size_t taken;
} tecs_channel;

typedef struct tecs_message {
    const char *verb, *text; // good until the next one is taken
} tecs_message;

void tecs_channel_open(tecs_channel *channel);
void tecs_channel_close(tecs_channel *channel);
bool tecs_channel_take(tecs_channel *channel, tecs_message *message); // false if none is waiting
void tecs_channel_say(const tecs_channel *channel, const char *verb, const char *text);
