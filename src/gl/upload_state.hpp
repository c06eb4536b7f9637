#pragma once

#include <array>
#include <span>

#include "gl/api.hpp"
#include "gl/settings.hpp"

namespace tierline::detail::gl {

/// While it lives, a texture gets exactly the bytes that it is given.
class UploadState {
public:
    /// The settings come from `upload_settings`.
    UploadState(const Api& gl, std::span<const Setting> settings, Leave leave);
    UploadState(const UploadState&) = delete;
    UploadState& operator=(const UploadState&) = delete;
    ~UploadState();

private:
    using Matrix = std::array<float, 16>;
    static constexpr Matrix identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    [[nodiscard]] bool has_color_matrix() const { return gl_.matrix_mode != nullptr && gl_.load_matrixf != nullptr; }
    void load_color_matrix(const Matrix& matrix) const;

    const Api& gl_;
    HeldSettings settings_;
    // What is left afterwards.
    Name unpack_buffer_ = 0;
    Enum matrix_mode_ = gl_modelview;
    Matrix color_matrix_ = identity;
};

}  // namespace tierline::detail::gl
