// The quickest archives for EnTT's snapshots: unchecked, in memory that is already there.
#pragma once

#include <cstring>

struct Writer {
    char *at;
    template <class T> void operator()(const T &value)
    {
        std::memcpy(at, &value, sizeof value);
        at += sizeof value;
    }
};

struct Reader {
    const char *at;
    template <class T> void operator()(T &value)
    {
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
    }
};
