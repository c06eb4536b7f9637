#pragma once

// The back end on SDL 3's GPU API. In a program that is built without it, both functions throw.

#include <memory>

#include "offscreen.hpp"
#include "window.hpp"

namespace tierline::app {

[[nodiscard]] std::unique_ptr<Screen> open_gpu_screen(const WindowOptions& options);
[[nodiscard]] RenderPicture open_gpu_picture(Size size);

}  // namespace tierline::app
