// Sending and receiving the messages of channel.h.
#include "devtools/channel.h"

#include "os/dev.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void tecs_channel_open(tecs_channel *channel)
{
    const char *socket = getenv("TECS_DEV");
    *channel = (tecs_channel){.socket = socket && *socket ? (int)strtol(socket, NULL, 10) : -1};
    if (channel->socket >= 0)
        tecs_os_keep_private(channel->socket);
}

void tecs_channel_close(tecs_channel *channel)
{
    tecs_buffer_free(&channel->received);
}

bool tecs_channel_take(tecs_channel *channel, tecs_message *message)
{
    tecs_buffer *received = &channel->received;
    if (channel->taken == received->size)
        channel->taken = received->size = 0;
    if (channel->socket >= 0 && !channel->closed)
        channel->closed = !tecs_os_receive(channel->socket, received);
    if (!received->size || !memchr(received->data + channel->taken, 0, received->size - channel->taken))
        return false;

    char *verb = (char *)received->data + channel->taken, *text = verb + strcspn(verb, " ");
    channel->taken += strlen(verb) + 1;
    if (*text)
        *text++ = 0;
    *message = (tecs_message){verb, text};
    return true;
}

void tecs_channel_say(const tecs_channel *channel, const char *verb, const char *text)
{
    char message[1024];
    snprintf(message, sizeof message, "%s%s%s", verb, *text ? " " : "", text);
    if (channel->socket >= 0)
        tecs_os_send(channel->socket, message, strlen(message) + 1);
}
