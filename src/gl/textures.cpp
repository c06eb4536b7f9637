#include "gl/textures.hpp"

#include <cstdint>
#include <utility>

namespace tierline::detail::gl {

Name create_texture(const Api& gl, Size size, Enum format) {
    Name name = 0;
    gl.gen_textures(1, &name);
    gl.bind_texture(gl_texture_2d, name);
    gl.tex_parameteri(gl_texture_2d, gl_texture_max_level, 0);
    // For use without a sampler. OpenGL ES cannot filter floats.
    gl.tex_parameteri(gl_texture_2d, gl_texture_min_filter, gl_nearest);
    gl.tex_parameteri(gl_texture_2d, gl_texture_mag_filter, gl_nearest);
    gl.tex_image_2d(gl_texture_2d, 0, static_cast<int>(format), size.width, size.height, 0, gl_rgba,
                    format == gl_rgba32f ? gl_float : gl_unsigned_byte, nullptr);
    return name;
}

void Textures::destroy(TextureId id) {
    const auto [name, kind] = std::exchange(held_[id], {});
    if (name != 0 && kind != TextureKind::games_own) gl_.delete_textures(1, &name);
}

void Textures::destroy_all() {
    for (TextureId id = 0; id < held_.size(); ++id) destroy(id);
}

void Textures::update(const PreparedFrame& frame, GlStats& stats) {
    for (const auto& [id, kind, size, filter, native] : frame.new_textures) {
        if (id >= held_.size()) held_.resize(id + 1);
        held_[id] = {kind == TextureKind::games_own
                         ? static_cast<Name>(native)
                         : create_texture(gl_, size, kind == TextureKind::table ? gl_rgba32f : gl_rgba8),
                     kind};
    }
    for (const auto& [id, area, pixels, stride] : frame.uploads) {
        const bool is_table = held_[id].kind == TextureKind::table;
        gl_.bind_texture(gl_texture_2d, held_[id].name);
        gl_.pixel_storei(gl_unpack_row_length, stride);
        gl_.tex_sub_image_2d(gl_texture_2d, 0, area.x, area.y, area.width, area.height, gl_rgba,
                             is_table ? gl_float : gl_unsigned_byte, pixels);
        if (is_table) continue;
        ++stats.uploads;
        stats.pixels_uploaded += static_cast<std::uint64_t>(std::int64_t{area.width} * area.height);
    }
    gl_.pixel_storei(gl_unpack_row_length, 0);
}

}  // namespace tierline::detail::gl
