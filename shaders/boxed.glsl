// A pixel of the box around a turned sprite or a shape. See src/render/passes/boxes.h. llvmpipe's quick path allows
// only products, and each product of two numbers costs it a tenth of the whole.

uniform sampler2D color_map; // the padded sprites, or the masks of shapes

#if SHAPES
in vec4 mask_uvs;
#else
in vec2 page_uv;
#endif
#if TINTED
noperspective in vec4 tint;
#else
const vec4 tint = vec4(1);
#endif

void main()
{
#if SHAPES
    out_color = tint * (texture(color_map, mask_uvs.xy).r * texture(color_map, mask_uvs.zw).r);
#else
    out_color = texture(color_map, page_uv) * tint;
#endif
}
