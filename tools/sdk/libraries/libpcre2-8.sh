# Regular expressions in UTF-8, without the JIT, for the patterns of Tiled's worlds.
package=pcre2
cflags=-DPCRE2_STATIC

build() {
    cp src/config.h{.generic,}
    cp src/pcre2.h{.generic,}
    cp src/pcre2_chartables.c{.dist,}
    headers . src/pcre2.h
    compile -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_STATIC -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE \
        src/pcre2_!(dfa_match|dftables|fuzzsupport|jit_match|jit_misc|jit_test|printint|ucptables).c
}
