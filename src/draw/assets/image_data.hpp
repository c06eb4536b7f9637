#pragma once

#include <memory>
#include <utility>

#include <tierline/image.hpp>

namespace tierline::detail {

struct ImageData {
    std::shared_ptr<Texture> current;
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
