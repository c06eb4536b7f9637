#include "draw/device/triangle_player.hpp"

#include <algorithm>
#include <bit>

#include "draw/assets/edit_log.hpp"
#include "draw/device/device.hpp"
#include "draw/device/preparer.hpp"

namespace tierline::detail {

TrianglePlayer::TrianglePlayer(TriangleDevice& device, const DeviceOptions& options, RenderInMemory renderer)
    : device_(device), abilities_{.max_texture_side = options.max_texture_side}, renderer_(std::move(renderer)) {}

TrianglePlayer::~TrianglePlayer() {
    reset();
}

void TrianglePlayer::reset() {
    for (Held& texture : textures_) destroy(texture);
    preparer_.reset();
}

std::span<const PreparedPass> TrianglePlayer::begin(const DrawList& list, Size target, const RenderOptions& options,
                                                    Vec2 scale) {
    while (true) {
        if (!std::exchange(is_complete_, false)) reset();
        if (!preparer_) preparer_ = std::make_unique<Preparer>(abilities_, renderer_);
        frame_ = &preparer_->prepare(list, target, options, scale);
        status_ = frame_->status;
        for (const TextureId id : frame_->dead_textures) destroy(textures_[id]);
        const auto own = std::ranges::find(frame_->passes, TextureId{}, &PreparedPass::target);
        if (std::ranges::all_of(frame_->new_textures, [this](const NewTexture& texture) { return create(texture); }) &&
            upload(frame_->uploads) &&
            std::all_of(frame_->passes.begin(), own, [this](const PreparedPass& pass) { return draw_target(pass); })) {
            is_complete_ = status_ != Code::limit;
            return {own, frame_->passes.end()};
        }
    }
}

bool TrianglePlayer::create(const NewTexture& texture) {
    if (texture.id >= textures_.size()) textures_.resize(texture.id + 1);
    Held& held = textures_[texture.id] = {texture.native, texture.kind, texture.size};
    if (texture.kind == TextureKind::target) {
        held.handle = device_.create_target(texture.size);
        return held.handle != 0 || refuse_target(texture.size);
    }
    if (texture.kind == TextureKind::image) held.handle = device_.create(texture.size, texture.filter);
    if (held.handle != 0) return true;

    // The device may have a limit that the game did not give. None in use has one below this.
    constexpr int lowest_limit = 1024;
    const int side = std::max(texture.size.width, texture.size.height);
    if (side > lowest_limit)
        abilities_.max_texture_side = static_cast<int>(std::bit_floor(static_cast<unsigned>(side - 1)));
    note_failure(status_, no_texture_made);
    return side <= lowest_limit;
}

bool TrianglePlayer::refuse_target(Size size) {
    abilities_.max_target_side = has_drawn_target_ ? std::max(size.width, size.height) - 1 : 0;
    return false;
}

bool TrianglePlayer::upload(std::span<const Upload> uploads) {
    const auto packed = [this](const Upload& upload) {
        if (upload.stride == upload.area.width) return static_cast<const Color*>(upload.pixels);
        Color* pixels = scratch(pixels_, static_cast<std::size_t>(pixels_in(upload.area)));
        copy_upload(upload, pixels, upload.area.width);
        return static_cast<const Color*>(pixels);
    };
    for (const Upload& upload : uploads) {
        const Held& texture = textures_[upload.texture];
        if (texture.handle == 0) continue;
        if (upload.area == whole_of(texture.size)) {
            device_.update(texture.handle, texture.size, packed(upload));
            textures_[upload.texture].has_pixels = true;
        } else if (texture.has_pixels && !device_.update_part(texture.handle, upload.area, packed(upload))) {
            abilities_.uploads_parts = false;
            return false;
        }
    }
    // A texture's first pixels must be all of it.
    for (const NewTexture& created : frame_->new_textures) {
        Held& texture = textures_[created.id];
        if (texture.kind != TextureKind::image || texture.handle == 0 || std::exchange(texture.has_pixels, true))
            continue;
        Bitmap whole{texture.size};
        for (const Upload& upload : uploads) {
            if (upload.texture == created.id)
                copy_upload(upload, &whole.at(upload.area.x, upload.area.y), texture.size.width);
        }
        device_.update(texture.handle, texture.size, whole.pixels().data());
    }
    return true;
}

bool TrianglePlayer::draw_target(const PreparedPass& pass) {
    if (!device_.begin_pass(textures_[pass.target].handle)) return refuse_target(pass.size);
    const OnExit end{[this] { device_.end_pass(); }};
    has_drawn_target_ = true;
    if (pass.clear) device_.clear(*pass.clear);
    draw(pass);
    return true;
}

void TrianglePlayer::draw(const PreparedPass& pass) {
    for (const DrawRange& range : pass.ranges) {
        const Held texture = range.textures[0] != 0 ? textures_[range.textures[0]] : Held{};
        if (range.textures[0] != 0 && texture.handle == 0) continue;
        note_failure(status_, device_.draw({frame_->vertices.subspan(range.first_vertex, range.vertex_count),
                                            frame_->indices.subspan(range.first, range.count), texture.handle,
                                            texture.kind == TextureKind::games_own, range.filter, range.blend,
                                            texture.kind == TextureKind::target}));
    }
}

void TrianglePlayer::destroy(Held& texture) {
    const TextureHandle handle = std::exchange(texture.handle, 0);
    if (handle != 0 && texture.kind == TextureKind::image) device_.destroy(handle);
    if (handle != 0 && texture.kind == TextureKind::target) device_.destroy_target(handle);
}

}  // namespace tierline::detail
