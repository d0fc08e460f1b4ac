// The game's end of the socket to `tecs dev`.
//
// The game inherits the socket, whose descriptor is in TECS_DEV, and looks at it once a frame. A message is a verb,
// perhaps a space and text, and a zero byte.
//
//     To the game                                           From the game
//     file PATH      has changed in build/                  hello         it listens
//     library PATH   is the new code of a C game            done N        it has dealt with reload N
//     edit NAME...   a C function that has changed,         restart WHY   it exits now, and wants a new process
//                    then those that lead to it             quit          its exit will be on purpose
//     reload N       apply those, and resume
//     error TEXT     show this until the next reload
//     ask N JSON     a request of the inspector's           answer N JSON to request N, in any order
//     (end of file)  exit
//
// The game never waits for the socket: what does not fit into it is kept, and sent in later frames.
#pragma once

#include <tecs/base.h>

typedef struct tecs_channel {
    int socket; // -1 if the game was started by something else, such as a debugger
    bool closed;
    tecs_buffer received, outgoing;
    size_t taken, sent;
} tecs_channel;

typedef struct tecs_message {
    const char *verb, *text; // good until the next one is taken
} tecs_message;

void tecs_channel_open(tecs_channel *channel);
void tecs_channel_close(tecs_channel *channel);
bool tecs_channel_take(tecs_channel *channel, tecs_message *message);             // false if none is waiting
bool tecs_channel_say(tecs_channel *channel, const char *verb, const char *text); // false if memory runs out
size_t tecs_channel_unsent(const tecs_channel *channel);                          // in bytes

// For the last words before an exit: this does wait, unless the command reads nothing for two seconds.
void tecs_channel_drain(tecs_channel *channel);
