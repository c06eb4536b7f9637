#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

#include <tierline/result.hpp>

namespace tierline::app {

enum class Backend : std::uint8_t { fastest, cpu, gl, sdl, sdl_gpu };

/// As `--backend` spells it.
[[nodiscard]] const char* name_of(Backend backend);

[[nodiscard]] constexpr bool runs_shaders(Backend backend) {
    return backend == Backend::gl || backend == Backend::sdl_gpu;
}

/// Throws unless the back end drew everything.
void require_drawn(Status status, Backend backend);

/// The value; throws the error's message if there is none.
template <class T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

}  // namespace tierline::app
