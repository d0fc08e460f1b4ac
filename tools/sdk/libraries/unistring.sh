# Unicode's rules for breaking lines and graphemes, and a few properties of characters.
package=libunistring

build() {
    cd lib || return
    for header in uni{case,ctype,gbrk,lbrk,norm,str,types}; do
        sed -E 's|<unistring/(std.*)>|<\1>|; /unistring\/(localcharset|woe32dll)/d; s/LIBUNISTRING_DLL_VARIABLE//' \
            "$header.in.h" >"$header.h"
    done
    headers . uni{case,ctype,gbrk,lbrk,norm,str,types}.h
    headers unistring unistring/{cdefs,inline}.h
    printf '#define %s\n' _GL_ATTRIBUTE_{CONST,PURE,MAYBE_UNUSED} >config.h
    cd .. || return
    compile -O2 -Ilib -DIN_LIBUNISTRING lib/unistr/u8-{mbtouc,mbtouc-aux,strmbtouc}.c lib/unicase/toupper.c \
        lib/unigbrk/{u{8,32}-grapheme-breaks,uc-gbrk-prop}.c \
        lib/unilbrk/{u32-possible-linebreaks,lbrktables}.c \
        lib/unictype/pr_{default_ignorable_code_point,emoji_presentation,extended_pictographic}.c
}
