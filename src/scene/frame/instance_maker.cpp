#include "scene/frame/instance_maker.hpp"

#include "draw/list/list_access.hpp"
#include "draw/materials/material_data.hpp"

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
    end();
    plain_ = add(style_of({}, viewing, viewing.view->zoom));
}

void InstanceMaker::end() {
    materials_.clear();
    material_numbers_.clear();
}

InstanceMaker::KnownMaterial& InstanceMaker::use(const Material& material, Duration now) {
    const MaterialData* data = MaterialAccess::data(material);
    std::uint32_t index = material_numbers_.find(std::bit_cast<std::uintptr_t>(data));
    if (index == no_index) {
        index = static_cast<std::uint32_t>(materials_.size());
        materials_.push_back({material});
        material_numbers_.set(std::bit_cast<std::uintptr_t>(data), index);
    }
    KnownMaterial& known = materials_[index];
    // A task's `draw` may change a material, and tasks have different clocks.
    if (known.changes != data->changes || known.now != now)
        known = {material, data->changes, now, list_material(quads_.list(), material, now, viewing_->camera)};
    return known;
}

std::uint32_t InstanceMaker::number_of(const Material& material, Duration now) {
    return material ? use(material, now).number : 0;
}

const InstanceMaker::Style& InstanceMaker::style_with_material(const Options& options, const Look* look, Duration now) {
    KnownMaterial& known = use(options.material, now);
    return known.recent.is_for(options, look) ? known.recent.style
                                              : add_recent(known.recent, options, look, known.number);
}

InstanceMaker::Style InstanceMaker::add(const InstanceStyle& style) {
    list_->styles.push_back(style);
    const auto number = static_cast<std::uint32_t>(list_->styles.size() - 1);
    if (needs_quads_ || style.filter >= Filter::mipmap) return {number};
    return {number, same_bits(style.camera, viewing_->camera) ? inside_ : style.camera.to_projected(pixels_).edges()};
}

const InstanceMaker::Style& InstanceMaker::add_recent(Recent& recent, const Options& options, const Look* look,
                                                      std::uint32_t material) {
    static constexpr Look plain_look{};
    const Look& shown = look != nullptr ? *look : plain_look;
    const auto [camera, zoom, snaps] = TaskCamera{*viewing_, options};
    InstanceStyle style = style_of(shown, *viewing_, zoom);
    style.camera = camera;
    style.family = options.transform.screen;
    style.snaps = snaps;
    style.material = material;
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
