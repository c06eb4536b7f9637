#pragma once

#include "backend.hpp"
#include "preview.hpp"

namespace tierline::app {

struct ViewSettings {
    PreviewOptions preview;
    Backend backend = Backend::fastest;
};

/// Shows a map or a sheet in a window until that is closed. Throws if the file is bad at the start.
void run_view(const ViewSettings& settings);

}  // namespace tierline::app
