// The prepared frame.

#include <tierline/prepared_frame.hpp>

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

struct c::PreparerObject : FramePreparer {
    float top = 1;
    std::vector<Program> programs{};
    /// The last frame points into these.
    std::shared_ptr<const DrawList> list{};
    std::vector<tl_new_texture> new_textures{};
    std::vector<tl_upload> uploads{};
    std::vector<tl_prepared_pass> passes{};
    std::vector<std::vector<tl_draw_range>> ranges{};
};

namespace {

static_assert(sizeof(tl_instance) == sizeof(PreparedInstance) && sizeof(tl_vertex) == sizeof(Vertex) &&
              offsetof(tl_vertex, uv) == offsetof(Vertex, uv) && offsetof(tl_vertex, tint) == offsetof(Vertex, tint));

tl_draw_range range_to_c(PreparerObject& preparer, const PreparedPass& pass, const DrawRange& range) {
    std::vector<Program>& programs = preparer.programs;
    const auto number = static_cast<std::uint32_t>(std::ranges::find(programs, range.program) - programs.begin());
    if (number == programs.size()) programs.push_back(range.program);
    const auto factor = [](BlendFactor which) { return static_cast<tl_blend_factor>(which); };
    const auto [source, target, source_alpha, target_alpha] = range.blend;
    tl_draw_range own{
        range.first,    range.count,    range.first_vertex,   range.vertex_count,   {},     to_c(range.filter),
        factor(source), factor(target), factor(source_alpha), factor(target_alpha), number, {}};
    std::ranges::copy(range.textures, std::begin(own.textures));
    std::ranges::copy(shader_uniforms(pass, range, preparer.top), std::begin(own.uniforms));
    return own;
}

tl_prepared_frame frame_to_c(PreparerObject& own, const PreparedFrame& frame) {
    own.new_textures = mapped(frame.new_textures, [](const NewTexture& texture) {
        return tl_new_texture{texture.id, static_cast<tl_texture_kind>(texture.kind), to_c(texture.size),
                              to_c(texture.filter)};
    });
    own.uploads = mapped(frame.uploads, [](const Upload& upload) {
        return tl_upload{upload.texture, to_c(upload.area), upload.pixels, upload.stride};
    });
    own.ranges.clear();
    own.passes = mapped(frame.passes, [&](const PreparedPass& pass) {
        const auto& ranges = own.ranges.emplace_back(
            mapped(pass.ranges, [&](const DrawRange& range) { return range_to_c(own, pass, range); }));
        const auto [r, g, b, a] = pass.clear.value_or(Color{});
        return tl_prepared_pass{pass.target,  to_c(pass.size), pass.clear.has_value(),
                                {r, g, b, a}, ranges.data(),   ranges.size()};
    });
    return {frame.dead_textures.data(),
            frame.dead_textures.size(),
            own.new_textures.data(),
            own.new_textures.size(),
            own.uploads.data(),
            own.uploads.size(),
            own.passes.data(),
            own.passes.size(),
            reinterpret_cast<const tl_instance*>(frame.instances.data()),
            frame.instances.size(),
            {frame.tables[0], frame.tables[1]},
            reinterpret_cast<const tl_vertex*>(frame.vertices.data()),
            frame.vertices.size(),
            frame.indices.data(),
            frame.indices.size(),
            code_of(frame.status)};
}

}  // namespace

tl_device_abilities tl_default_device_abilities() {
    const DeviceAbilities usual;
    return {usual.runs_shaders, usual.max_texture_side, usual.max_target_side, usual.uploads_parts, 1, cookie};
}

tl_code tl_frame_preparer_create(const tl_device_abilities* abilities, tl_frame_preparer* out) {
    return create(out, [&] {
        const auto [runs_shaders, texture_side, target_side, uploads_parts, top, mark] =
            or_default(abilities, tl_default_device_abilities);
        if (std::abs(top) != 1) refuse(Code::invalid, "`top` is neither 1 nor -1");
        return PreparerObject{value_of(FramePreparer::make({runs_shaders, texture_side, target_side, uploads_parts})),
                              top};
    });
}

tl_code tl_frame_preparer_destroy(tl_frame_preparer preparer) {
    return destroy(preparer);
}

tl_code tl_frame_preparer_prepare(tl_frame_preparer preparer, tl_draw_list draw_list, tl_size size,
                                  const tl_render_options* options, tl_prepared_frame* out) {
    return give(out, [&] {
        PreparerObject& own = peek(preparer);
        const InUse list{draw_list};
        own.list = pin(draw_list);
        return frame_to_c(own, own.prepare(*list, from(size), from(options)));
    });
}

tl_code tl_frame_preparer_reset(tl_frame_preparer preparer) {
    return guarded([&] { peek(preparer).reset(); });
}

tl_code tl_frame_preparer_shader_source(tl_frame_preparer preparer, uint32_t program, tl_glsl dialect,
                                        tl_shader_source* out) {
    return give(out, [&] {
        const std::vector<Program>& programs = peek(preparer).programs;
        if (program >= programs.size()) refuse(Code::not_found, "no range has had that `program`");
        const auto [vertex, fragment] = shader_source(choice_from(dialect, Glsl::vulkan, "dialect"), programs[program]);
        const char* both = keep_text(vertex + '\0' + fragment);
        return tl_shader_source{both, both + vertex.size() + 1};
    });
}
