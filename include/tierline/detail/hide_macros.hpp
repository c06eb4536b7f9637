// <windows.h> defines `min` and `max` as macros, and Xlib defines `Status`. A header that uses one of these names
// includes this file after all its other includes, and restore_macros.hpp at its end. So neither file has an include
// guard.

#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("Status")
#undef min
#undef max
#undef Status
