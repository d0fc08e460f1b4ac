# Draws the glyphs of TrueType, OpenType and WOFF fonts.
package=freetype
needs=(zlib)

build() {
    sed -i -E '/^FT_USE_MODULE/!b; / (autofit|tt|cff|psaux|psnames|pshinter|sfnt|ft_smooth|ft_raster1|ft_(bitmap_)?sdf)_/!d' \
        include/freetype/config/ftmodule.h
    cp -r include/. "$out/include"
    compile -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB \
        src/base/ft{base,bbox,bitmap,debug,glyph,init,mm,stroke,synth,system}.c src/gzip/ftgzip.c \
        src/autofit/autofit.c src/cff/cff.c src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c \
        src/raster/raster.c src/sdf/sdf.c src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
}
