#pragma once

#include <string_view>

// Each uses its input as a game would, and aborts on a broken promise.

namespace fuzz {

// The input is a file for one loader.
void tiled(std::string_view input);
void ldtk(std::string_view input);
void sheets(std::string_view input);
void aseprite(std::string_view input);
void images(std::string_view input);
void fonts(std::string_view input);
void effects(std::string_view input);

/// The input chooses calls to a queue or a scene, also from inside updates, scripts, draws and hooks.
void calls(std::string_view input);
/// The same for every call of the C API.
void c_calls(std::string_view input);
/// The input chooses quads, targets and edits, which every SIMD target must draw as the reference does.
void quads(std::string_view input);

}  // namespace fuzz
