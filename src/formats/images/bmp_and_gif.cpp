#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <string>

#include "formats/images/image_codecs.hpp"

// A private copy, so that it cannot clash with a game's own.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace tierline::detail {
namespace {

/// stb takes the bytes past a file's end as zeros. Reading through this tells that it asked for them.
struct StbSource {
    std::string_view rest;
    bool ran_out = false;

    static int read(void* self, char* bytes, int count) {
        StbSource& source = *static_cast<StbSource*>(self);
        const std::size_t copied = source.rest.copy(bytes, static_cast<std::size_t>(count));
        source.rest.remove_prefix(copied);
        source.ran_out = source.ran_out || copied == 0;
        return static_cast<int>(copied);
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<StbSource*>(self)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }
    static int at_end(void* self) { return static_cast<StbSource*>(self)->rest.empty() ? 1 : 0; }

    [[nodiscard]] Error error() const {
        const char* cause = stbi_failure_reason();
        if (ran_out) return {Code::bad_data, "the image is cut off"};
        return {Code::bad_data, std::string{"bad image: "} + (cause != nullptr ? cause : "it has no frame")};
    }
};

constexpr stbi_io_callbacks stb_callbacks{StbSource::read, StbSource::skip, StbSource::at_end};

Result<Size> probe_with_stb(std::string_view bytes) {
    StbSource source{bytes};
    Size size;
    if (stbi_info_from_callbacks(&stb_callbacks, &source, &size.width, &size.height, nullptr) == 0 || source.ran_out) {
        return source.error();
    }
    // A BMP that is stored from the top down states a negative height.
    size.height = std::abs(std::max(size.height, -std::numeric_limits<int>::max()));
    return size;
}

Result<void> decode_with_stb(std::string_view bytes, Bitmap& bitmap) {
    StbSource source{bytes};
    Size size;
    int channels = 0;
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels{
        stbi_load_from_callbacks(&stb_callbacks, &source, &size.width, &size.height, &channels, 4), stbi_image_free};
    if (!pixels || source.ran_out || size != bitmap.size()) return source.error();
    std::memcpy(bitmap.pixels().data(), pixels.get(), bitmap.pixels().size_bytes());
    return {};
}

}  // namespace

const ImageCodec bmp_and_gif_codec{probe_with_stb, decode_with_stb};

}  // namespace tierline::detail
