// Sending and receiving the messages of channel.h.
#include "devtools/channel.h"

#include "base/buffer.h"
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
    tecs_buffer_free(&channel->outgoing);
}

size_t tecs_channel_unsent(const tecs_channel *channel)
{
    return channel->outgoing.size - channel->sent;
}

static void send_what_fits(tecs_channel *channel)
{
    tecs_buffer *outgoing = &channel->outgoing;
    if (!outgoing->size)
        return;
    channel->sent += tecs_os_send(channel->socket, outgoing->data + channel->sent, tecs_channel_unsent(channel));
    if (channel->sent >= tecs_channel_unsent(channel)) { // so each byte is moved once at most, on average
        memmove(outgoing->data, outgoing->data + channel->sent, tecs_channel_unsent(channel));
        outgoing->size -= channel->sent;
        channel->sent = 0;
    }
}

void tecs_channel_drain(tecs_channel *channel)
{
    while (tecs_channel_unsent(channel) && tecs_os_await_room(channel->socket, 2000))
        send_what_fits(channel);
}

bool tecs_channel_take(tecs_channel *channel, tecs_message *message)
{
    tecs_buffer *received = &channel->received;
    send_what_fits(channel);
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

bool tecs_channel_say(tecs_channel *channel, const char *verb, const char *text)
{
    if (channel->socket < 0)
        return true;
    size_t size = strlen(verb) + (*text != 0) + strlen(text) + 1;
    char *message = (char *)tecs_buffer_extend(&channel->outgoing, size);
    if (message) {
        snprintf(message, size, "%s%s%s", verb, *text ? " " : "", text);
        send_what_fits(channel);
    }
    return message;
}
