// Gives the game back the macros that hide_macros.hpp took away.

#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("Status")
