#pragma once

#include <string_view>

// Each gives its input to one loader, uses what comes back as a game would, and aborts on a broken promise.

namespace fuzz {

void tiled(std::string_view input);
void ldtk(std::string_view input);
void sheets(std::string_view input);
void images(std::string_view input);
void fonts(std::string_view input);

}  // namespace fuzz
