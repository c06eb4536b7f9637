#include "gpu.hpp"

namespace tierline::app {
namespace {

[[noreturn]] void throw_absent() {
    throw std::runtime_error(
        "this program has no sdl_gpu back end: build it with TIERLINE_SDL_VERSION=3 and TIERLINE_SDL_GPU=ON, as "
        "`./dev demo --backend sdl_gpu` does");
}

}  // namespace

std::unique_ptr<Screen> open_gpu_screen(const WindowOptions& /*options*/) {
    throw_absent();
}

RenderPicture open_gpu_picture(Size /*size*/) {
    throw_absent();
}

}  // namespace tierline::app
