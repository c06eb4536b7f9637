#pragma once

// Marks what each library exports when it is a shared one. Nothing here is for games.
//
// The CMake targets and pkg-config files of shared libraries define TIERLINE_SHARED. CMake defines TARGET_EXPORTS while
// it compiles one.

#if !defined(TIERLINE_SHARED)
#define TIERLINE_EXPORT
#define TIERLINE_IMPORT
#elif defined(_WIN32)
#define TIERLINE_EXPORT __declspec(dllexport)
#define TIERLINE_IMPORT __declspec(dllimport)
#else
#define TIERLINE_EXPORT __attribute__((visibility("default")))
#define TIERLINE_IMPORT TIERLINE_EXPORT
#endif

#if defined(TIERLINE_SHARED) && defined(_MSC_VER)
// Exported classes have members and bases that are not exported. Those are all inline, so that is safe.
#pragma warning(disable : 4251 4275)
#endif

#ifdef tierline_EXPORTS
#define TIERLINE_API TIERLINE_EXPORT
#else
#define TIERLINE_API TIERLINE_IMPORT
#endif

#ifdef tierline_cpu_EXPORTS
#define TIERLINE_CPU_API TIERLINE_EXPORT
#else
#define TIERLINE_CPU_API TIERLINE_IMPORT
#endif

#ifdef tierline_formats_EXPORTS
#define TIERLINE_FORMATS_API TIERLINE_EXPORT
#else
#define TIERLINE_FORMATS_API TIERLINE_IMPORT
#endif

#ifdef tierline_fonts_EXPORTS
#define TIERLINE_FONTS_API TIERLINE_EXPORT
#else
#define TIERLINE_FONTS_API TIERLINE_IMPORT
#endif

#ifdef tierline_gl_EXPORTS
#define TIERLINE_GL_API TIERLINE_EXPORT
#else
#define TIERLINE_GL_API TIERLINE_IMPORT
#endif

#ifdef tierline_sdl_EXPORTS
#define TIERLINE_SDL_API TIERLINE_EXPORT
#else
#define TIERLINE_SDL_API TIERLINE_IMPORT
#endif

#ifdef tierline_sdl_gpu_EXPORTS
#define TIERLINE_SDL_GPU_API TIERLINE_EXPORT
#else
#define TIERLINE_SDL_GPU_API TIERLINE_IMPORT
#endif

#ifdef tierline_inspector_EXPORTS
#define TIERLINE_INSPECTOR_API TIERLINE_EXPORT
#else
#define TIERLINE_INSPECTOR_API TIERLINE_IMPORT
#endif
