#include <tierline/image.hpp>

#include <algorithm>
#include <string>
#include <utility>

#include "draw/assets/image_data.hpp"

namespace tierline {
namespace {

bool is_only_holder(const std::shared_ptr<Texture>& texture) {
    if (texture.use_count() != 1) return false;
    // A list on another thread may just have let go. Taking and dropping a reference orders its reads before our
    // writes, which reading the count alone does not.
    std::shared_ptr<Texture>{texture}.reset();
    return true;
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
    if (!data_) return {};
    std::shared_ptr<Texture>& current = data_->current;
    if (!is_only_holder(current)) {
        const std::span spares{data_->spares};
        if (const auto spare = std::ranges::find_if(spares, is_only_holder); spare != spares.end()) {
            **spare = *current;
            spare->swap(current);
        } else {
            std::shared_ptr<Texture> old = std::exchange(current, std::make_shared<Texture>(*current));
            std::ranges::rotate(spares, spares.end() - 1);
            spares[0] = std::exchange(data_->was_copied, true) ? std::move(old) : nullptr;
        }
    }
    ++current->revision;
    return current->bitmap.pixels();
}

Result<Image> Assets::add_image(Bitmap bitmap) {
    Texture texture;
    texture.size = bitmap.size();
    texture.bitmap = std::move(bitmap);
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
    if (identities_.size() == identities_.capacity()) {
        std::erase_if(identities_, [](const auto& identity) { return identity.expired(); });
        identities_.reserve(identities_.size() * 2 + 8);
    }
    texture.identity = std::make_shared<char>();
    texture.id = ++last_id_;
    identities_.emplace_back(texture.identity);
    return detail::ImageAccess::make(std::move(texture));
}

std::size_t Assets::image_count() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(identities_, [](const auto& identity) { return !identity.expired(); }));
}

Frame Frame::whole(const Image& image) {
    const auto [width, height] = image.size();
    return {image, {0, 0, width, height}, {static_cast<float>(width) / 2, static_cast<float>(height) / 2}};
}

}  // namespace tierline
