#pragma once

#include <array>
#include <memory>
#include <utility>

#include <tierline/image.hpp>

namespace tierline::detail {

struct ImageData {
    std::shared_ptr<Texture> current;
    /// Earlier revisions, whose memory an edit takes once no list holds them. Three serve a game with three lists.
    std::array<std::shared_ptr<Texture>, 3> spares;
    /// An edit has had to copy the pixels. One such edit does not yet make spares worth their memory.
    bool was_copied = false;
};

struct ImageAccess {
    static Image make(Texture texture) {
        Image image;
        image.data_ = std::make_shared<ImageData>();
        image.data_->current = std::make_shared<Texture>(std::move(texture));
        return image;
    }
    static const ImageData* data(const Image& image) { return image.data_.get(); }
};

}  // namespace tierline::detail
