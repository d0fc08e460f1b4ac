# Decodes FLAC, without the encoder and without Ogg.
package=flac
cflags=-DFLAC__NO_DLL

build() {
    headers FLAC include/FLAC/*.h
    local sources=(src/libFLAC/{bitmath,bitreader,cpu,crc,fixed,format,lpc,md5,memory,stream_decoder}.c)
    [[ $target != windows ]] || sources+=(src/share/win_utf8_io/win_utf8_io.c)
    compile -O2 -Iinclude -Isrc/libFLAC/include -DFLAC__NO_DLL -DFLAC__NO_ASM -DFLAC__HAS_OGG=0 -DHAVE_LROUND=1 \
        -DHAVE_STDINT_H -DHAVE_FSEEKO -DHAVE_BSWAP16 -DHAVE_BSWAP32 -DCPU_IS_BIG_ENDIAN=0 -DWORDS_BIGENDIAN=0 \
        '-DPACKAGE_VERSION=""' "${sources[@]}"
}
