#include <cstdio>
#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <tierline/formats/image_file.hpp>

#include "demo/outlets.hpp"
#include "demo/show.hpp"
#include "offscreen.hpp"
#include "warnings.hpp"

namespace tierline::demo {
namespace {

constexpr int default_frames = 120;

/// Encodes opaque frames as a WebP animation that repeats.
class Animation {
public:
    Animation(Size size, float quality) {
        if (std::max(size.width, size.height) > WEBP_MAX_DIMENSION) {
            throw std::runtime_error(fmt::format("a WebP file is at most {} pixels a side", WEBP_MAX_DIMENSION));
        }
        WebPAnimEncoderOptions options;
        require(WebPAnimEncoderOptionsInit(&options) != 0 && WebPConfigInit(&config_) != 0);
        // Only the first is a key frame: the land stands still, and need not be stored again.
        options.kmax = 0;
        config_.quality = quality;
        encoder_.reset(WebPAnimEncoderNew(size.width, size.height, &options));
        require(encoder_ != nullptr);
    }

    void add(const Bitmap& frame, Duration shown_for) {
        WebPPicture picture;
        require(WebPPictureInit(&picture) != 0);
        const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner{&picture, WebPPictureFree};
        picture.use_argb = 1;
        picture.width = frame.size().width;
        picture.height = frame.size().height;
        require(WebPPictureImportRGBX(&picture, &frame.pixels()[0].r, picture.width * int{sizeof(Color)}) != 0);
        require(WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_, &config_) != 0);
        milliseconds_ += static_cast<int>(shown_for / 1ms);
    }

    std::string finish() {
        WebPData data{};
        const std::unique_ptr<WebPData, void (*)(WebPData*)> owner{&data, WebPDataClear};
        require(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_, nullptr) != 0);
        require(WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
        return {data.bytes, data.bytes + data.size};
    }

private:
    void require(bool done) const {
        if (done) return;
        const char* cause = encoder_ ? WebPAnimEncoderGetError(encoder_.get()) : "libwebp did not start";
        throw std::runtime_error(fmt::format("cannot encode the animation: {}", cause));
    }

    WebPConfig config_{};
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{nullptr, WebPAnimEncoderDelete};
    int milliseconds_ = 0;
};

/// Prints a line for each tenth.
void report_progress(int frame, int frames) {
    if (frame * 10 / frames != (frame - 1) * 10 / frames)
        fmt::print(stderr, "Recorded frame {} of {}\n", frame, frames);
}

}  // namespace

void record(const Settings& settings) {
    const int frames = settings.frames.value_or(default_frames);
    app::Offscreen offscreen{settings.size, settings.backend, settings.cpu};
    Show show{settings};
    show.with_shaders = app::runs_shaders(offscreen.backend());
    app::print_warnings(show.battle.map().warnings);
    const auto picture = [&]() -> const Bitmap& { return offscreen.render(show.draw(), show.battle.background()); };

    std::string bytes;
    if (settings.animated) {
        Animation animation{settings.size, settings.quality};
        for (int frame = 1; frame <= frames; ++frame) {
            show.battle.tick();
            if ((frame - 1) % settings.step == 0) animation.add(picture(), settings.step * Battle::tick_time);
            report_progress(frame, frames);
        }
        bytes = animation.finish();
    } else {
        for (int frame = 1; frame <= frames; ++frame) show.battle.tick();
        bytes = app::value_of(encode_png(picture()));
    }
    if (const Result<void> written = write_file(settings.output, bytes); !written) {
        throw std::runtime_error(written.error().message);
    }
    fmt::print("After {:.1f} s: {}.\nWrote {}\n", to_seconds(show.battle.time()), standing(show.battle),
               std::filesystem::absolute(settings.output).string());
}

}  // namespace tierline::demo
