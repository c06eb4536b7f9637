#include "gl/settings.hpp"

#include <algorithm>
#include <initializer_list>

namespace tierline::detail::gl {
namespace {

using Kind = Setting::Kind;

/// Drivers have 8 clip distances and 16 viewports. The bound keeps the settings within `HeldSettings::most`.
Name count_of(const Api& gl, Enum limit) {
    return std::min(gl.name(limit), 32U);
}

double value_of(const Api& gl, const Setting& setting) {
    if (setting.kind == Kind::on_off) return gl.is_enabled(setting.name);
    if (setting.kind == Kind::indexed_on_off) return gl.is_enabledi(setting.name, setting.index);
    if (setting.kind == Kind::pixel_store) return gl.integer(setting.name);
    float value = 0;
    gl.get_floatv(setting.name, &value);
    return value;
}

void set_value(const Api& gl, const Setting& setting, double value) {
    switch (setting.kind) {
        case Kind::on_off: (value != 0 ? gl.enable : gl.disable)(setting.name); break;
        case Kind::indexed_on_off: (value != 0 ? gl.enablei : gl.disablei)(setting.name, setting.index); break;
        case Kind::pixel_store: gl.pixel_storei(setting.name, static_cast<int>(value)); break;
        case Kind::pixel_transfer: gl.pixel_transferf(setting.name, static_cast<float>(value)); break;
    }
}

void add_settings(std::vector<Setting>& settings, Kind kind, std::initializer_list<Enum> names, double needed = 0) {
    for (const Enum name : names) settings.push_back({kind, name, needed});
}

void add_blend_and_scissor(std::vector<Setting>& settings, const Api& gl) {
    const bool indexed = gl.enablei != nullptr && gl.disablei != nullptr && gl.is_enabledi != nullptr;
    settings.push_back({indexed ? Kind::indexed_on_off : Kind::on_off, gl_blend, 1, 0});
    if (!indexed || gl.viewport_indexedf == nullptr) {
        settings.push_back({Kind::on_off, gl_scissor_test});
        return;
    }
    // Only the first viewport is used, but Mesa 22.3 loses a context's first draw if another has its test on.
    for (Name i = 0, count = count_of(gl, gl_max_viewports); i < count; ++i) {
        settings.push_back({Kind::indexed_on_off, gl_scissor_test, 0, 0, i});
    }
}

/// The stages that ARB_imaging adds to an upload, but for its colour matrix.
void add_imaging(std::vector<Setting>& settings) {
    add_settings(settings, Kind::on_off,
                 {gl_color_table, gl_convolution_2d, gl_separable_2d, gl_post_convolution_color_table,
                  gl_post_color_matrix_color_table, gl_histogram, gl_minmax});
    for (Enum channel = 0; channel < 4; ++channel) {
        add_settings(settings, Kind::pixel_transfer,
                     {gl_post_convolution_red_scale + channel, gl_post_color_matrix_red_scale + channel}, 1);
        add_settings(settings, Kind::pixel_transfer,
                     {gl_post_convolution_red_bias + channel, gl_post_color_matrix_red_bias + channel});
    }
}

}  // namespace

std::vector<Setting> draw_settings(const Api& gl) {
    const Features& features = gl.features;
    const bool desktop = !features.embedded;
    std::vector<Setting> settings{{Kind::on_off, gl_dither, 0, 1}};
    add_blend_and_scissor(settings, gl);
    const auto off_if = [&](bool present, std::initializer_list<Enum> names) {
        if (present) add_settings(settings, Kind::on_off, names);
    };
    off_if(true, {gl_cull_face, gl_depth_test, gl_rasterizer_discard, gl_sample_alpha_to_coverage, gl_sample_coverage,
                  gl_stencil_test});
    off_if(desktop, {gl_color_logic_op, gl_polygon_smooth, gl_primitive_restart});
    off_if(features.compatibility, {gl_alpha_test, gl_polygon_stipple});
    off_if(desktop || features.embedded_since(31), {gl_sample_mask});
    off_if(desktop || features.has("EXT_multisample_compatibility"), {gl_sample_alpha_to_one});
    off_if(features.desktop_since(40) || features.embedded_since(32) || features.has("ARB_sample_shading") ||
               features.has("OES_sample_shading"),
           {gl_sample_shading});
    off_if(features.has("EXT_depth_bounds_test"), {gl_depth_bounds_test});
    off_if(features.has("NV_conservative_raster"), {gl_conservative_rasterization_nv});
    off_if(features.has("INTEL_conservative_rasterization"), {gl_conservative_rasterization_intel});
    if (desktop || features.has("EXT_sRGB_write_control")) {
        settings.push_back({Kind::on_off, gl_framebuffer_srgb, 0, desktop ? 0.0 : 1.0});
    }
    if (desktop || features.has("EXT_clip_cull_distance") || features.has("APPLE_clip_distance")) {
        for (Name i = 0, count = count_of(gl, gl_max_clip_distances); i < count; ++i) {
            settings.push_back({Kind::on_off, gl_clip_distance0 + i});
        }
    }
    return settings;
}

std::vector<Setting> upload_settings(const Api& gl) {
    std::vector<Setting> settings{{Kind::pixel_store, gl_unpack_alignment, 4}};
    add_settings(settings, Kind::pixel_store, {gl_unpack_row_length, gl_unpack_skip_pixels, gl_unpack_skip_rows});
    if (!gl.features.embedded) add_settings(settings, Kind::pixel_store, {gl_unpack_swap_bytes});
    if (gl.features.web) {
        add_settings(settings, Kind::pixel_store, {gl_unpack_flip_y_webgl, gl_unpack_premultiply_alpha_webgl});
    }
    if (gl.pixel_transferf != nullptr) {
        add_settings(settings, Kind::pixel_transfer, {gl_red_scale, gl_green_scale, gl_blue_scale, gl_alpha_scale}, 1);
        add_settings(settings, Kind::pixel_transfer,
                     {gl_red_bias, gl_green_bias, gl_blue_bias, gl_alpha_bias, gl_map_color});
        if (gl.features.has("ARB_imaging")) add_imaging(settings);
    }
    return settings;
}

HeldSettings::HeldSettings(const Api& gl, std::span<const Setting> settings, Leave leave)
    : gl_(gl), settings_(settings) {
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const Setting& setting = settings[i];
        afterwards_[i] = leave == Leave::as_found ? value_of(gl, setting) : setting.initial;
        if (leave == Leave::as_new || afterwards_[i] != setting.needed) set_value(gl, setting, setting.needed);
    }
}

HeldSettings::~HeldSettings() {
    for (std::size_t i = 0; i < settings_.size(); ++i) {
        if (afterwards_[i] != settings_[i].needed) set_value(gl_, settings_[i], afterwards_[i]);
    }
}

}  // namespace tierline::detail::gl
