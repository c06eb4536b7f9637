// What libc++, clang and SDL expect of Microsoft's C headers, and MinGW's lack.
// Nothing is linked, so declarations are enough.
#pragma clang system_header

#include <stdlib.h>
long abs(long);
long long abs(long long);

#include <setjmp.h>
#undef _setjmp
#undef setjmp
#define setjmp _setjmp
extern "C" int __cdecl _setjmp(jmp_buf);

#define _Scanf_format_string_impl_

#include <math.h>

extern "C" float _strtof_l(const char*, char**, _locale_t);
extern "C" long double _strtold_l(const char*, char**, _locale_t);
template <class T>
bool isfinite(T);
template <class T>
bool isinf(T);
template <class T>
bool isnan(T);
template <class T>
bool signbit(T);
