#include "backend.hpp"

#include <string>

namespace tierline::app {

const char* name_of(Backend backend) {
    switch (backend) {
        case Backend::cpu: return "cpu";
        case Backend::gl: return "gl";
        case Backend::sdl: return "sdl";
        case Backend::sdl_gpu: return "sdl_gpu";
        case Backend::fastest: break;
    }
    return "fastest";
}

void require_drawn(Status status, Backend backend) {
    if (status) return;
    throw std::runtime_error(std::string{"the "} + name_of(backend) +
                             " back end cannot draw this: " + status.message());
}

}  // namespace tierline::app
