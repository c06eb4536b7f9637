#include <tierline/image.hpp>

#include <algorithm>
#include <string>
#include <utility>

#include <tierline/draw_list.hpp>

#include "draw/assets/edit_log.hpp"
#include "draw/assets/image_data.hpp"
#include "draw/list/list_access.hpp"

namespace tierline {
namespace {

bool is_only_holder(const std::shared_ptr<Texture>& texture) {
    if (texture.use_count() != 1) return false;
    // A list on another thread may just have let go. Taking and dropping a reference orders its reads before our
    // writes, which reading the count alone does not.
    std::shared_ptr<Texture>{texture}.reset();
    return true;
}

/// Only a store makes passes, and none as a constant.
TargetPass& pass_of(Texture& texture) {
    return const_cast<TargetPass&>(*texture.pass);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

void forget_entries(Texture& texture, IntRect area) {
    for (int y = area.y; y < area.y + area.height && !area.empty() && !texture.entries.empty(); ++y) {
        std::fill_n(texture.entries.begin() + std::ptrdiff_t{y} * texture.size.width + area.x, area.width,
                    Texture::no_entry);
    }
}

/// Gives an earlier revision the pixels of a later one.
void catch_up(Texture& spare, const Texture& current) {
    spare.edit_log.edits.reserve(current.edit_log.edits.capacity());
    if (!current.bitmap.pixels().empty()) {
        detail::for_each_change(current, spare.revision, [&](IntRect area) {
            for (int y = area.y; y < area.y + area.height; ++y) {
                std::copy_n(&current.bitmap.at(area.x, y), area.width, &spare.bitmap.at(area.x, y));
                const std::ptrdiff_t first = std::ptrdiff_t{y} * current.size.width + area.x;
                if (!current.entries.empty())
                    std::copy_n(current.entries.begin() + first, area.width, spare.entries.begin() + first);
            }
        });
    }
    spare.edit_log = current.edit_log;
    spare.revision = current.revision;
}

}  // namespace

Bitmap::Bitmap(Size size, Color fill) {
    if (size.width <= 0 || size.height <= 0) return;
    size_ = size;
    pixels_.assign(index(0, size.height), fill);
}

const Texture& Image::texture() const {
    return *data_->current;
}

Size Image::size() const {
    return data_ ? data_->current->size : Size{};
}

std::span<Color> Image::edit() {
    return edit(detail::whole_of(size()));
}

std::span<Color> Image::edit(IntRect area) {
    if (!data_ || data_->current->pass) return {};
    return data_->next_revision(intersection(area, detail::whole_of(size()))).bitmap.pixels();
}

DrawList* Image::redraw(Color clear) {
    if (!data_ || !data_->current->pass) return nullptr;
    if (DrawList& open = pass_of(*data_->current).list; detail::ListAccess::is_being_filled(open)) return &open;
    TargetPass& pass = pass_of(data_->next_revision(detail::whole_of(size())));
    pass.clear = clear;
    pass.list.clear();
    // A revision that nothing shows must not keep other images alive, or make their edits copy.
    for (const std::shared_ptr<Texture>& spare : data_->spares) {
        if (is_only_holder(spare)) pass_of(*spare).list.clear();
    }
    return &pass.list;
}

bool detail::ImageData::is_held() const {
    return !is_only_holder(current);
}

Texture& detail::ImageData::next_revision(IntRect area) {
    const auto make_room_in_log = [&](Texture& texture) {
        if (area != whole_of(texture.size)) texture.edit_log.edits.reserve(most_logged_edits);
    };
    const std::span<std::shared_ptr<Texture>> all{spares};
    if (!is_held()) {
        make_room_in_log(*current);
    } else if (const auto spare = std::ranges::find_if(all, is_only_holder); spare != all.end()) {
        make_room_in_log(**spare);
        catch_up(**spare, *current);
        spare->swap(current);
        // A steady game has no second free one.
        for (std::shared_ptr<Texture>& extra : all.subspan(usual_spares)) {
            if (is_only_holder(extra)) extra.reset();
        }
    } else {
        std::shared_ptr<Texture> other = std::make_shared<Texture>(*current);
        if (other->pass) other->pass = std::make_shared<TargetPass>();
        make_room_in_log(*other);
        other.swap(current);
        const auto gap = std::find(all.begin(), all.end() - 1, nullptr);
        std::rotate(all.begin(), gap, gap + 1);
        spares[0] = std::exchange(was_copied, true) ? std::move(other) : nullptr;
    }
    ++current->revision;
    forget_entries(*current, area);
    log_edit(*current, area, last_used.load(std::memory_order_relaxed));
    return *current;
}

Assets::Assets() : data_(std::make_shared<detail::AssetsData>()) {}

Result<Image> Assets::add_target(Size size) {
    Texture texture;
    texture.size = size;
    texture.pass = std::make_shared<TargetPass>();
    return add(std::move(texture));
}

Result<Image> Assets::add_image(Bitmap bitmap) {
    Texture texture;
    texture.size = bitmap.size();
    texture.bitmap = std::move(bitmap);
    return add(std::move(texture));
}

Result<Image> Assets::add_indexed_image(Size size, std::span<const std::uint8_t> entries,
                                        std::span<const Color> palette) {
    if (size.width <= 0 || size.height <= 0 || std::ssize(entries) != std::int64_t{size.width} * size.height)
        return Error{Code::invalid, "`entries` does not have one value for each pixel, or there is no pixel"};
    if (const std::uint8_t highest = std::ranges::max(entries); highest >= palette.size())
        return Error{Code::invalid, "`palette` has no entry " + std::to_string(highest)};
    Texture texture;
    texture.size = size;
    texture.bitmap = Bitmap{size};
    texture.entries.resize(entries.size());
    for (std::size_t pixel = 0; pixel < entries.size(); ++pixel) {
        const Color color = texture.bitmap.pixels()[pixel] = palette[entries[pixel]];
        texture.entries[pixel] = color != Color{} ? entries[pixel] : Texture::no_entry;
    }
    return add(std::move(texture));
}

Result<Image> Assets::add_texture(TextureHandle native, Size size) {
    Texture texture;
    texture.size = size;
    texture.native = native;
    return add(std::move(texture));
}

Result<Image> Assets::add(Texture texture) {
    const auto [width, height] = texture.size;
    if (width <= 0 || height <= 0) return Error{Code::invalid, "an image needs at least one pixel"};
    if (width > max_image_side || height > max_image_side || std::int64_t{width} * height > max_image_pixels) {
        return Error{Code::limit, "an image of " + std::to_string(width) + "x" + std::to_string(height) +
                                      " is past the limit of " + std::to_string(max_image_side) +
                                      " pixels a side and " + std::to_string(max_image_pixels) + " in all"};
    }
    const std::scoped_lock lock{data_->mutex};
    std::vector<std::weak_ptr<const void>>& identities = data_->identities;
    if (identities.size() == identities.capacity()) {
        std::erase_if(identities, [](const auto& identity) { return identity.expired(); });
        identities.reserve(identities.size() * 2 + 8);
    }
    texture.identity = std::make_shared<char>();
    texture.id = ++data_->last_id;
    identities.emplace_back(texture.identity);
    return detail::ImageAccess::make(std::move(texture));
}

std::size_t Assets::image_count() const {
    const std::scoped_lock lock{data_->mutex};
    return static_cast<std::size_t>(
        std::ranges::count_if(data_->identities, [](const auto& identity) { return !identity.expired(); }));
}

Frame Frame::whole(const Image& image) {
    const auto [width, height] = image.size();
    return {image, {0, 0, width, height}, {static_cast<float>(width) / 2, static_cast<float>(height) / 2}};
}

}  // namespace tierline
