#include "gl/upload_state.hpp"

namespace tierline::detail::gl {

UploadState::UploadState(const Api& gl, std::span<const Setting> settings, Leave leave)
    : gl_(gl), settings_(gl, settings, leave) {
    if (leave == Leave::as_found) {
        unpack_buffer_ = gl.name(gl_pixel_unpack_buffer_binding);
        if (has_color_matrix()) {
            matrix_mode_ = gl.name(gl_matrix_mode);
            gl.get_floatv(gl_color_matrix, color_matrix_.data());
        }
    }
    gl.bind_buffer(gl_pixel_unpack_buffer, 0);
    load_color_matrix(identity);
}

UploadState::~UploadState() {
    load_color_matrix(color_matrix_);
    gl_.bind_buffer(gl_pixel_unpack_buffer, unpack_buffer_);
}

void UploadState::load_color_matrix(const Matrix& matrix) const {
    if (!has_color_matrix()) return;
    gl_.matrix_mode(gl_color);
    gl_.load_matrixf(matrix.data());
    gl_.matrix_mode(matrix_mode_);
}

}  // namespace tierline::detail::gl
