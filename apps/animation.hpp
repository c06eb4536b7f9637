#pragma once

#include <memory>
#include <optional>
#include <string>

#include <webp/encode.h>
#include <webp/mux.h>

#include <tierline/image.hpp>
#include <tierline/time.hpp>

namespace tierline::app {

/// Encodes opaque frames as a WebP animation that repeats. Every failure throws.
class Animation {
public:
    /// The quality is from 0 to 100. With none, nothing is lost.
    Animation(Size size, std::optional<float> quality);

    void add(const Bitmap& frame, Duration shown_for);
    /// The bytes of the file.
    [[nodiscard]] std::string finish();

private:
    void require(bool done) const;

    WebPConfig config_{};
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{nullptr, WebPAnimEncoderDelete};
    int milliseconds_ = 0;
};

}  // namespace tierline::app
