#include "draw/device/image_copies.hpp"

#include <algorithm>
#include <utility>

#include "draw/assets/edit_log.hpp"
#include "draw/device/device.hpp"

namespace tierline::detail {
namespace {

Bitmap entries_plane(const Texture& image, IntRect area) {
    Bitmap plane{{area.width, area.height}};
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            const std::uint16_t entry = image.entries[index_in_rows(area.x + x, area.y + y, image.size.width)];
            if (entry != Texture::no_entry) plane.at(x, y) = {static_cast<std::uint8_t>(entry), 0, 0, 255};
        }
    }
    return plane;
}

}  // namespace

ImageCopies::ImageCopies(FrameData& frame, const DeviceAbilities& abilities, RenderInMemory renderer)
    : frame_(frame),
      abilities_(abilities),
      pages_(frame, abilities.max_texture_side, abilities.uploads_parts),
      lowerer_(Lowerer::Targets::kept, std::move(renderer)) {}

std::span<const ImageCopies::Needed> ImageCopies::begin(const DrawList& list) {
    needed_.clear();
    copies_.clear();
    lowerer_.begin();
    walker_.begin([this](ImageCopy& copy) {
        frame_.destroy(copy.texture);
        for (std::vector<Spot>& plane : copy.planes) {
            for (Spot& spot : plane) pages_.release(spot);
        }
    });
    frame_.note(need(list, {}));
    for (ImageCopy* copy : known(needed_.back()).copies) {
        for (std::size_t plane = 0; copy != nullptr && plane < copy->planes.size(); ++plane) {
            if (!copy->planes[plane].empty()) copy->planes[plane][0].only_in_target = false;
        }
    }
    pages_.place();
    return needed_;
}

Status ImageCopies::need(const DrawList& given, const PreparedPass& pass) {
    auto [list, status] = abilities_.runs_shaders ? Lowerer::Lowered{&given} : lowerer_.lower(given);
    const ReadyList<ImageCopy> ready = walker_.prepare(*list, *this);
    note_failure(status, ready.status);
    needed_.push_back({pass, list, copies_.size()});
    copies_.insert(copies_.end(), ready.copies.begin(), ready.copies.end());

    const auto has_palette = [](const ListedMaterial& material) { return material.palette != no_index; };
    if (std::ranges::any_of(ListAccess::materials_of(*list), has_palette)) {
        for (std::size_t number = 0; number < ready.copies.size(); ++number) {
            if (!list->textures()[number]->entries.empty()) add_plane(*ready.copies[number], Plane::entries);
        }
    }
    return status;
}

Status ImageCopies::update(const Texture& texture, ImageCopy& copy, std::optional<std::uint64_t> held) {
    if (!texture.pass && texture.bitmap.pixels().empty()) {
        if (texture.native == 0) return foreign_texture;
        copy.tiling = Tiling::of(texture.size);
        if (copy.texture == 0)
            copy.texture =
                frame_.create({.kind = TextureKind::games_own, .size = texture.size, .native = texture.native});
        return {};
    }
    copy.tiling = Tiling::of(texture.size, abilities_.max_texture_side);
    if (texture.pass && std::max(texture.size.width, texture.size.height) <= abilities_.max_target_side) {
        if (copy.texture == 0) copy.texture = frame_.create({.kind = TextureKind::target, .size = texture.size});
        return need(texture.pass->list, {copy.texture, texture.size, texture.pass->clear});
    }
    add_plane(copy, Plane::colors);
    // Each further change would cost the upload of a whole page.
    if (Spot& first = copy.planes[0][0]; held && !abilities_.uploads_parts && first.page != nullptr)
        pages_.release(first);
    return texture.pass ? lowerer_.in_memory(texture).second : Status{};
}

void ImageCopies::add_plane(ImageCopy& copy, Plane plane) {
    std::vector<Spot>& spots = copy.planes[static_cast<std::size_t>(plane)];
    if (!spots.empty()) return;
    for (int row = 0; row < copy.tiling.rows.count(); ++row) {
        for (int column = 0; column < copy.tiling.columns.count(); ++column)
            spots.push_back({.area = {0, 0, copy.tiling.columns.stored(column), copy.tiling.rows.stored(row)}});
    }
    if (spots.size() == 1) pages_.request(spots[0]);
}

void ImageCopies::upload(const Texture& image, Plane plane, Spot& spot, IntRect stored, Filter filter) {
    const Bitmap& bitmap = image.pass ? lowerer_.in_memory(image).first->texture().bitmap : image.bitmap;
    const auto held = std::exchange(spot.revisions[filter_index(filter)], image.revision);
    const auto send = [&](IntRect part) {
        Upload upload{0,
                      {part.x - stored.x, part.y - stored.y, part.width, part.height},
                      &bitmap.at(part.x, part.y),
                      image.size.width};
        if (plane == Plane::entries) {
            upload.pixels = frame_.keep(entries_plane(image, part));
            upload.stride = part.width;
        }
        pages_.upload(spot, filter, upload);
    };
    bool needs_all = false;
    for_each_change(image, held, [&](IntRect change) {
        const IntRect part = intersection(change, stored);
        if (part.empty()) return;
        needs_all = !abilities_.uploads_parts;
        if (!needs_all) send(part);
    });
    if (needs_all) send(stored);
}

}  // namespace tierline::detail
