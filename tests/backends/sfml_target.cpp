// The SFML example's back end, held to the same standard as the library's own.

#include <array>
#include <bit>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <stdexcept>
#include <string>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backends/driver_leaks.hpp"
#include "backends/target.hpp"
#include "sfml/sfml_device.hpp"

namespace tierline::test {
namespace {

/// An X server of this process's own, which SFML cannot do without.
class VirtualDisplay {
public:
    VirtualDisplay() {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
        const std::string write_end = std::to_string(ends[1]);
        server_ = fork();
        if (server_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            execlp("Xvfb", "Xvfb", "-displayfd", write_end.c_str(), "-nolisten", "tcp", "-noreset", nullptr);
            _exit(1);
        }
        close(ends[1]);
        std::string display = ":";
        for (char digit = 0; ::read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
        close(ends[0]);
        if (display == ":") throw std::runtime_error("cannot start Xvfb");
        setenv("DISPLAY", display.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): SFML reads the name nowhere else
    }
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    ~VirtualDisplay() {
        kill(server_, SIGTERM);
        waitpid(server_, nullptr, 0);
    }

private:
    pid_t server_;
};

/// SFML unloads the driver whenever its last resource goes, so one is kept.
void start_sfml() {
    [[maybe_unused]] const DriverStart driver_start;
    static const VirtualDisplay display;
    static sf::RenderTexture resource;
    // Mesa finishes starting at the first draw.
    if (resource.getSize().x == 0 && resize(resource, {1, 1})) resource.draw(sf::RectangleShape{{1, 1}});
}

/// Has only the five functions that a device must have.
class BasicDevice final : public TriangleDevice {
public:
    explicit BasicDevice(sf::RenderTarget& target) : full_(target) {}

    TextureHandle create(Size size, Filter filter) override { return full_.create(size, filter); }
    void update(TextureHandle texture, Size size, const Color* pixels) override { full_.update(texture, size, pixels); }
    void destroy(TextureHandle texture) noexcept override { full_.destroy(texture); }
    void clear(Color color) override { full_.clear(color); }
    Status draw(const Batch& batch) override { return full_.draw(batch); }

private:
    SfmlDevice full_;
};

template <class Device>
class SfmlTarget : public Target {
public:
    SfmlTarget(Size size, DeviceOptions options) : size_(size), renderer_(*TriangleRenderer::make(device_, options)) {
        if (!resize(target_, size)) throw std::runtime_error("cannot create a render texture");
    }

    Status render(const DrawList& list, const RenderOptions& options) override {
        return renderer_.render(list, size_, options);
    }

    Bitmap read() override {
        target_.display();
        const sf::Image image = target_.getTexture().copyToImage();
        Bitmap bitmap{size_};
        std::memcpy(static_cast<void*>(bitmap.pixels().data()), image.getPixelsPtr(), bitmap.pixels().size_bytes());
        return bitmap;
    }

    void lose_device() override { renderer_.device_reset(); }

    TextureHandle games_texture(const Bitmap& bitmap) override {
        sf::Texture& texture = games_textures_.emplace_back();
        resize(texture, bitmap.size());
        texture.update(reinterpret_cast<const std::uint8_t*>(bitmap.pixels().data()));
        return std::bit_cast<TextureHandle>(&texture);
    }

private:
    Size size_;
    sf::RenderTexture target_;
    Device device_{target_};
    TriangleRenderer renderer_;
    std::deque<sf::Texture> games_textures_;
};

template <class Device>
std::unique_ptr<Target> open_sfml(Size size, DeviceOptions options) {
    start_sfml();
    if (options.max_texture_side == 0) options.max_texture_side = static_cast<int>(sf::Texture::getMaximumSize());
    return std::make_unique<SfmlTarget<Device>>(size, options);
}

}  // namespace

std::vector<Backend> sfml_backends() {
    return {{.name = "sfml", .open = open_sfml<SfmlDevice>},
            {.name = "sfml_basic", .open = open_sfml<BasicDevice>, .uploads_parts = false, .draws_targets = false}};
}

}  // namespace tierline::test
