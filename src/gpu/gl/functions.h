// The OpenGL functions that the engine calls, loaded by name into one table.
#pragma once

#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall // or OpenGL's header includes <windows.h>, whose macros take names such as `near`
#endif
#define GL_GLEXT_PROTOTYPES // only their types are used, so no OpenGL library is linked
#include <GL/glcorearb.h>
#include <stdbool.h>

// clang-format off

// These are in both OpenGL 3.3 and OpenGL ES 3.0.
#define GL_REQUIRED_FUNCTIONS(X)                                                                                       \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindSampler) X(BindTexture) X(BindVertexArray) \
    X(BlendEquationSeparate) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData) X(BufferSubData) X(ClearBufferfv)   \
    X(ColorMask) X(CompileShader) X(CopyTexSubImage2D) X(CreateProgram) X(CreateShader) X(DeleteBuffers)               \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteSamplers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays)   \
    X(DetachShader) X(Disable) X(DrawBuffers) X(DrawElements) X(Enable) X(Finish) X(Flush)                             \
    X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays)          \
    X(GetBooleanv) X(GetError) X(GetFramebufferAttachmentParameteriv) X(GetIntegerv) X(GetProgramInfoLog)              \
    X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi) X(GetUniformLocation) X(IsEnabled)   \
    X(LinkProgram) X(PixelStorei) X(ReadBuffer) X(ReadPixels) X(SamplerParameteri) X(Scissor) X(ShaderSource)          \
    X(TexImage2D) X(TexParameteri) X(TexSubImage2D) X(Uniform1i) X(Uniform4fv) X(UseProgram) X(Viewport)

// A loader may give an address for a function that the context lacks, so the version and the extensions say which
// can be called.
#define GL_OPTIONAL_FUNCTIONS(X)                                                                                       \
    X(PolygonMode)                                   /* desktop OpenGL */                                              \
    X(DebugMessageCallback) X(DebugMessageControl)   /* KHR_debug */                                                   \
    X(BindBufferBase) X(CopyBufferSubData) X(DispatchCompute) X(GetBufferSubData) X(GetInteger64v) X(MemoryBarrier)    \
    X(MultiDrawElementsIndirect) X(TexBuffer)        /* the compute path, in OpenGL 4.3 or extensions */

// clang-format on

#define GL_FUNCTION_POINTER(name) __typeof__(&gl##name) name; // NOLINT(bugprone-macro-parentheses)

typedef struct tecs_gl_functions {
    void *(*address_of)(const char *name); // the host's loader; NULL until the table is loaded
    GL_REQUIRED_FUNCTIONS(GL_FUNCTION_POINTER)
    GL_OPTIONAL_FUNCTIONS(GL_FUNCTION_POINTER)
} tecs_gl_functions;

extern tecs_gl_functions tecs_gl; // filled by tecs_gfx_load_opengl

// What the current context is.
bool tecs_gl_is_usable(void); // the table is loaded and the version is high enough; sets tecs_error() if not
bool tecs_gl_is_es(void);
bool tecs_gl_is_software(void);      // llvmpipe, unless the environment has TECS_GL_AS_HARDWARE=1
bool tecs_gl_has_core_compute(void); // OpenGL 4.3
bool tecs_gl_has_compute(void);      // in the core or through extensions; in program.c
bool tecs_gl_has_extension(const char *name);

bool tecs_gl_option(const char *variable); // whether the environment sets it to 1
