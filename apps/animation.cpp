#include "animation.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include <fmt/format.h>

namespace tierline::app {

Animation::Animation(Size size, std::optional<float> quality) {
    if (std::max(size.width, size.height) > WEBP_MAX_DIMENSION)
        throw std::runtime_error(fmt::format("a WebP file is at most {} pixels a side", WEBP_MAX_DIMENSION));
    WebPAnimEncoderOptions options;
    require(WebPAnimEncoderOptionsInit(&options) != 0 && WebPConfigInit(&config_) != 0);
    // Only the first is a key frame: the land stands still, and need not be stored again.
    options.kmax = 0;
    config_.lossless = quality ? 0 : 1;
    config_.quality = quality.value_or(config_.quality);
    encoder_.reset(WebPAnimEncoderNew(size.width, size.height, &options));
    require(encoder_ != nullptr);
}

void Animation::add(const Bitmap& frame, Duration shown_for) {
    WebPPicture picture;
    require(WebPPictureInit(&picture) != 0);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner{&picture, WebPPictureFree};
    picture.use_argb = 1;
    picture.width = frame.size().width;
    picture.height = frame.size().height;
    require(WebPPictureImportRGBX(&picture, &frame.pixels()[0].r, picture.width * int{sizeof(Color)}) != 0);
    require(WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_, &config_) != 0);
    milliseconds_ += static_cast<int>(shown_for / std::chrono::milliseconds{1});
}

std::string Animation::finish() {
    WebPData data{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> owner{&data, WebPDataClear};
    require(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_, nullptr) != 0);
    require(WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
    return {data.bytes, data.bytes + data.size};
}

void Animation::require(bool done) const {
    if (done) return;
    const char* cause = encoder_ ? WebPAnimEncoderGetError(encoder_.get()) : "libwebp did not start";
    throw std::runtime_error(fmt::format("cannot encode the animation: {}", cause));
}

}  // namespace tierline::app
