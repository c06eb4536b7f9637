#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gl/api.hpp"

namespace tierline::detail::gl {

/// A piece of state that is one number, and that the back end needs at a fixed value.
struct Setting {
    enum class Kind : std::uint8_t {
        on_off,
        indexed_on_off,  ///< Of one draw buffer or viewport.
        pixel_store,
        pixel_transfer
    };

    Kind kind;
    Enum name;
    double needed = 0;
    double initial = needed;  ///< In a new context.
    Name index = 0;
};

/// Those that this context has, and that could alter a draw or a clear.
[[nodiscard]] std::vector<Setting> draw_settings(const Api& gl);
/// Those that this context has, and that could alter an upload.
[[nodiscard]] std::vector<Setting> upload_settings(const Api& gl);

/// What the state is left as.
enum class Leave : std::uint8_t {
    as_found,
    as_new  ///< As in a new context. That takes no query.
};

/// Holds settings at their needed values while it lives.
class HeldSettings {
public:
    static constexpr std::size_t most = 96;

    HeldSettings(const Api& gl, std::span<const Setting> settings, Leave leave);
    HeldSettings(const HeldSettings&) = delete;
    HeldSettings& operator=(const HeldSettings&) = delete;
    ~HeldSettings();

private:
    const Api& gl_;
    std::span<const Setting> settings_;
    std::array<double, most> afterwards_{};
};

}  // namespace tierline::detail::gl
