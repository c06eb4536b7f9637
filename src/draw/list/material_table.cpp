#include "draw/list/material_table.hpp"

#include <bit>
#include <chrono>

#include "core/hash.hpp"
#include "draw/list/list_access.hpp"
#include "draw/materials/material_data.hpp"

namespace tierline::detail {
namespace {

/// A float has too few bits for a smooth animation after more than this.
constexpr Duration shader_period = std::chrono::hours{1};

std::uint64_t hash_of_material(const ListedMaterial& material) {
    std::uint64_t hash = hash_with(material.palette_hash, material.palette);
    for (const auto word : std::bit_cast<std::array<std::uint64_t, 3>>(material.matrix)) hash = hash_with(hash, word);
    if (!material.shader) return hash;
    hash = hash_with(hash, std::bit_cast<std::uintptr_t>(MaterialAccess::address(material.shader)));
    hash = hash_with(hash, std::uint64_t{material.second_image} << 32U | std::bit_cast<std::uint32_t>(material.time));
    for (const auto word : std::bit_cast<std::array<std::uint64_t, 4>>(material.parameters))
        hash = hash_with(hash, word);
    for (const auto word : std::bit_cast<std::array<std::uint64_t, 3>>(material.camera)) hash = hash_with(hash, word);
    return hash_with(hash, std::bit_cast<std::uint64_t>(material.picture_size));
}

int shift_at(const Palette& palette, Duration time) {
    if (palette.step == Duration{}) return 0;
    const std::int64_t count = std::ssize(palette.colors);
    return static_cast<int>((count - std::max(time, Duration{}) / palette.step % count) % count);
}

}  // namespace

std::uint32_t MaterialTable::add(ListedMaterial material) {
    const std::uint64_t hash = hash_of_material(material);
    std::uint32_t index = by_hash_.find(hash);
    if (index == no_index) {
        by_hash_.reserve_more(1);
        index = static_cast<std::uint32_t>(all_.size());
        all_.push_back(std::move(material));
        by_hash_.set(hash, index);
    }
    return (index + 1) << 2U;
}

std::uint32_t list_material(DrawList& list, const Material& material, Duration time, const Camera& camera) {
    const MaterialData* data = MaterialAccess::data(material);
    if (data == nullptr || (!data->palette_row && data->matrix.is_identity() && !data->style.shader)) return 0;
    const MaterialStyle& style = data->style;
    ListedMaterial listed{.matrix = data->matrix};
    if (data->palette_row) {
        listed.palette = list.use(data->palette_row);
        listed.first = style.palette.first;
        listed.shift = shift_at(style.palette, time);
        listed.palette_hash = hash_with(data->palette_hash, static_cast<std::uint64_t>(listed.shift));
        listed.alpha_hash = hash_with(data->alpha_hash, static_cast<std::uint64_t>(listed.shift));
    }
    if (style.shader) {
        listed.shader = style.shader;
        listed.parameters = style.parameters;
        listed.second_image = list.use(style.second_image);
        listed.time = to_seconds(time % shader_period);
        listed.camera = camera;
    }
    return ListAccess::materials(list).add(std::move(listed));
}

std::uint32_t material_of_copy(DrawList& list, std::uint32_t material, Size frame) {
    const ListedMaterial* listed = ListAccess::material(list, material);
    if (listed == nullptr || !listed->shader) return material;
    ListedMaterial copy = *listed;
    copy.picture_size = frame;
    return material_for(ListAccess::materials(list).add(std::move(copy)), use_of(material));
}

std::uint32_t copy_material(const DrawList& from, std::uint32_t material, DrawList& to, Point moved) {
    const ListedMaterial* listed = ListAccess::material(from, material);
    if (listed == nullptr) return 0;
    ListedMaterial copy = *listed;
    for (std::uint32_t* texture : {&copy.palette, &copy.second_image}) {
        if (*texture < from.textures().size()) *texture = ListAccess::use(to, from.textures()[*texture]);
    }
    if (copy.shader) copy.camera.origin = {copy.camera.origin.x + moved.x, copy.camera.origin.y + moved.y};
    return material_for(ListAccess::materials(to).add(std::move(copy)), use_of(material));
}

}  // namespace tierline::detail
