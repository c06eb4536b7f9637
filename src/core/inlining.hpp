#pragma once

// For the few hot functions where the compiler's own choice was measured to be worse.

#if defined(_MSC_VER)
#define TIERLINE_INLINE __forceinline
#define TIERLINE_NOINLINE __declspec(noinline)
#define TIERLINE_INLINE_LAMBDA
#else
#define TIERLINE_INLINE __attribute__((always_inline)) inline
#define TIERLINE_NOINLINE __attribute__((noinline))
#define TIERLINE_INLINE_LAMBDA __attribute__((always_inline))
#endif
