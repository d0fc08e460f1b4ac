// Tells an image's format from its first bytes, whatever its name says.
#include "files/image_format.h"

#include "base/array.h"
#include "files/letter_case.h"

#include <string.h>

typedef struct signature {
    size_t offset, length;
    const char *bytes, *format;
} signature;

#define SIGNATURE(offset, bytes, format)         \
    {                                            \
        offset, sizeof(bytes) - 1, bytes, format \
    }

// The first that matches counts.
static const signature signatures[] = {
    SIGNATURE(8, "WEBP", "WebP"),
    SIGNATURE(4, "ftypavi", "AVIF"),
    SIGNATURE(4, "ftyphei", "HEIC"),
    SIGNATURE(4, "ftyphev", "HEIC"),
    SIGNATURE(4, "ftypmif1", "HEIF or AVIF"),
    SIGNATURE(4, "ftyp", "an MP4 video"),
    SIGNATURE(0, "II*\0", "TIFF"),
    SIGNATURE(0, "MM\0*", "TIFF"),
    SIGNATURE(0, "II+\0", "TIFF"),
    SIGNATURE(0, "MM\0+", "TIFF"),
    SIGNATURE(0, "\xff\x0a", "JPEG XL"),
    SIGNATURE(4, "JXL ", "JPEG XL"),
    SIGNATURE(4, "jP  ", "JPEG 2000"),
    SIGNATURE(0, "\xff\x4f\xff\x51", "JPEG 2000"),
    SIGNATURE(0, "II\xbc", "JPEG XR"),
    SIGNATURE(0, "8BPS", "a Photoshop document (PSD)"),
    SIGNATURE(0, "gimp xcf", "a GIMP document (XCF)"),
    SIGNATURE(0, "PDN3", "a Paint.NET document (PDN)"),
    SIGNATURE(38, "application/x-krita", "a Krita document (KRA)"),
    SIGNATURE(38, "image/openraster", "OpenRaster (ORA)"),
    SIGNATURE(0, "DDS ", "DDS"),
    SIGNATURE(0, "\xabKTX", "KTX"),
    SIGNATURE(0, "PVR\3", "PVR"),
    SIGNATURE(0, "\x13\xab\xa1\x5c", "ASTC"),
    SIGNATURE(0, "qoif", "QOI"),
    SIGNATURE(0, "\x76\x2f\x31\x01", "OpenEXR"),
    SIGNATURE(0, "#?RADIANCE", "Radiance HDR"),
    SIGNATURE(0, "#?RGBE", "Radiance HDR"),
    SIGNATURE(0, "\0\0\1\0", "a Windows icon (ICO)"),
    SIGNATURE(0, "icns", "an Apple icon (ICNS)"),
    SIGNATURE(0, "\x0a\x05\x01", "PCX"),
    SIGNATURE(8, "ILBM", "IFF (ILBM)"),
    SIGNATURE(0, "/* XPM */", "XPM"),
    SIGNATURE(0, "%PDF", "PDF"),
};

static bool holds(const uint8_t *data, size_t size, size_t offset, const char *bytes, size_t length)
{
    return offset + length <= size && !memcmp(data + offset, bytes, length);
}

#define STARTS_WITH(data, size, bytes) holds(data, size, 0, bytes, sizeof(bytes) - 1)

static const char *unread_bmp(const uint8_t *data, size_t size)
{
    enum {
        HEADER_SIZE_AT = 14,
        COMPRESSION_AT = 30, // which OS/2's header of 12 bytes lacks
    };
    if (size <= COMPRESSION_AT || data[HEADER_SIZE_AT] == 12)
        return NULL;
    uint8_t compression = data[COMPRESSION_AT];
    return compression == 1 || compression == 2   ? "a BMP with RLE compression"
           : compression == 4 || compression == 5 ? "a BMP that wraps a JPEG or a PNG"
                                                  : NULL;
}

// Steps through the segments to the start of the frame, whose marker tells how the picture is coded.
static const char *unread_jpeg(const uint8_t *data, size_t size)
{
    for (size_t at = 2; at + 4 < size && data[at] == 0xff; at += 2 + (size_t)(data[at + 2] << 8 | data[at + 3])) {
        uint8_t marker = data[at + 1];
        if (marker < 0xc0 || marker > 0xcf || marker == 0xc4 || marker == 0xc8 || marker == 0xcc)
            continue;
        return marker >= 0xc9      ? "a JPEG with arithmetic coding"
               : marker >= 0xc3    ? "a lossless or hierarchical JPEG"
               : data[at + 4] != 8 ? "a JPEG with 12 bits to a channel"
                                   : NULL;
    }
    return NULL;
}

static bool is_svg(const uint8_t *data, size_t size)
{
    for (size_t at = 0; size && (*data == '<' || *data == 0xef) && at < size && at < 4096; at++)
        if (holds(data, size, at, "<svg", 4))
            return true;
    return false;
}

static const char *unread_format(const char *name, const uint8_t *data, size_t size)
{
    if (STARTS_WITH(data, size, "\x89PNG") || STARTS_WITH(data, size, "GIF8"))
        return NULL;
    if (STARTS_WITH(data, size, "BM"))
        return unread_bmp(data, size);
    if (STARTS_WITH(data, size, "\xff\xd8"))
        return unread_jpeg(data, size);
    for (const signature *known = signatures; known < signatures + COUNT_OF(signatures); known++)
        if (holds(data, size, known->offset, known->bytes, known->length))
            return known->format;
    if (size > 2 && data[0] == 'P' && data[1] >= '1' && data[1] <= '7' && data[2] <= ' ')
        return "Netpbm (PBM, PGM or PPM)";
    if (is_svg(data, size))
        return "SVG";
    return size && tecs_same_but_for_case(tecs_path_extension(name), ".tga") ? "TGA" : NULL; // which has no signature
}

bool tecs_check_image_format(const char *name, const uint8_t *start, size_t size)
{
    if (STARTS_WITH(start, size, "version https://git-lfs"))
        return tecs_fail("%s: it is only a pointer of Git LFS; run `git lfs pull`", name);
    const char *format = unread_format(name, start, size);
    return !format || tecs_fail("%s: it is %s, which is not read as an image; save it as PNG", name, format);
}

bool tecs_aseprite_canvas_size(const uint8_t *start, size_t size, int *width, int *height)
{
    if (size < 12 || !holds(start, size, 4, "\xe0\xa5", 2))
        return false;
    *width = start[8] | start[9] << 8;
    *height = start[10] | start[11] << 8;
    return true;
}
