#include "scene/frame/instance_maker.hpp"

#include "draw/list/list_access.hpp"

namespace tierline::detail {

void InstanceMaker::begin(const Viewing& viewing, const Area& pixels, bool needs_quads) {
    viewing_ = &viewing;
    pixels_ = pixels;
    inside_ = viewing.camera.to_projected(pixels).edges();
    needs_quads_ = needs_quads;
    list_ = &ListAccess::instances(quads_.list());
    clip_numbers_.clear();
    known_ = {};
    recent_ = {};
    plain_ = add(style_of({}, viewing, viewing.view->zoom));
}

InstanceMaker::Style InstanceMaker::add(const InstanceStyle& style) {
    list_->styles.push_back(style);
    const auto number = static_cast<std::uint32_t>(list_->styles.size() - 1);
    if (needs_quads_ || style.filter >= Filter::mipmap) return {number};
    return {number, same_bits(style.camera, viewing_->camera) ? inside_ : style.camera.to_projected(pixels_).edges()};
}

const InstanceMaker::Style& InstanceMaker::add_recent(const Options& options, const Look* look) {
    static constexpr Look plain_look{};
    const Look& shown = look != nullptr ? *look : plain_look;
    const auto [camera, zoom, snaps] = TaskCamera{*viewing_, options};
    InstanceStyle style = style_of(shown, *viewing_, zoom);
    style.camera = camera;
    style.family = options.transform.screen;
    style.snaps = snaps;
    Recent& recent = recent_[oldest_++ % recent_.size()];
    recent = {style.family, options.parallax, options.zooms, look != nullptr, true, shown, add(style)};
    recent.style.altitude = shown.altitude;
    return recent.style;
}

std::uint32_t InstanceMaker::use_images(const ClipData& clip, FrameCode shown) {
    const auto key = std::bit_cast<std::uintptr_t>(clip.table.get());
    std::uint32_t number = clip_numbers_.find(key);
    std::vector<std::uint32_t>& textures = list_->textures;
    if (number == no_index) {
        number = static_cast<std::uint32_t>(list_->clips.size());
        const auto first = static_cast<std::uint32_t>(textures.size());
        textures.resize(first + clip.images.size(), no_index);
        list_->clips.push_back({clip.table, first, static_cast<std::uint32_t>(clip.images.size())});
        clip_numbers_.set(key, number);
    }
    InstanceList::UsedClip& used = list_->clips[number];
    for (const Role role : {Role::shadow, Role::body, Role::team}) {
        if (!shown.has(role)) continue;
        const std::uint32_t image = clip.table->frames[shown.frame()][static_cast<std::size_t>(role)].image;
        if (textures[used.first_texture + image] != no_index) continue;
        textures[used.first_texture + image] = quads_.number_of(clip.images[image]);
        --used.unnumbered;
    }
    if (used.unnumbered == 0) known_[hash_of(clip.table.get(), known_bits)] = {clip.table.get(), number};
    return number;
}

}  // namespace tierline::detail
