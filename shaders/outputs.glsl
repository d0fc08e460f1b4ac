// The outputs of a pass that draws the scene: a colour, or the surfaces of the G-buffer that are in use.

layout(location = 0) out vec4 out_color; // what lights shine on
#if GBUFFER && NORMALS
layout(location = 1) out vec4 out_normal;
#endif
#if GBUFFER && EMISSION
layout(location = 2) out vec4 out_emission;
#endif
#if GBUFFER && ORM
layout(location = 3) out vec4 out_orm;
#endif
#if GBUFFER && UNLIT && ORM
layout(location = 4) out vec4 out_unlit;
#elif GBUFFER && UNLIT
layout(location = 3) out vec4 out_unlit;
#endif
