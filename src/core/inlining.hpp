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

// g++ unrolls a short loop before it looks for vectors, and then finds none.
#if defined(__GNUC__) && !defined(__clang__)
#define TIERLINE_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define TIERLINE_KEEP_LOOP
#endif

// WebAssembly has no vector form of a 64-bit minimum, and what clang puts in its place is slower than no vectors.
#if defined(__wasm__)
#define TIERLINE_SCALAR_LOOP _Pragma("clang loop vectorize(disable)")
#else
#define TIERLINE_SCALAR_LOOP
#endif
