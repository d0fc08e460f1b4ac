# The resampler alone.
package=speexdsp

build() {
    sed -e 's/@INCLUDE_STDINT@/#include <stdint.h>/; s/@USIZE\(..\)@/uint\1_t/; s/@SIZE\(..\)@/int\1_t/' \
        include/speex/speexdsp_config_types.h.in >include/speex/speexdsp_config_types.h
    headers speex include/speex/{speex_resampler,speexdsp_types,speexdsp_config_types}.h
    local options=(-O2 -DFLOATING_POINT -DEXPORT=)
    [[ $target != windows ]] || options+=(-DUSE_SSE -DUSE_SSE2)
    compile "${options[@]}" libspeexdsp/resample.c
}
