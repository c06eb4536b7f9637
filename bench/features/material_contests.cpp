// Colour matrices on sprites and on a view, with the CPU's render.

#include <algorithm>

#include "features/contest.hpp"

namespace bench::features {
namespace {

/// The loop has a copy of the atlas in each material's colours.
class Recolored final : public Contest {
public:
    explicit Recolored(std::size_t count) {
        scene_.add_layer("units");
        add_movers(count);
        add_sprites();
        std::vector<Material> materials;
        for (int number = 0; number < 8; ++number) {
            const ColorMatrix matrix = ColorMatrix::saturation(static_cast<float>(number) / 4 - 0.1F);
            materials.push_back(*Material::make({.matrix = matrix}));
            Bitmap copy = atlas_.texture().bitmap;
            for (Color& pixel : copy.pixels()) pixel = matrix.apply(pixel);
            copies_.push_back(*assets_.add_image(std::move(copy)));
        }
        for (std::size_t index = 0; index < count; ++index)
            scene_.set_material(movers_[index].task, materials[index % 8]);
    }
    void ours() override {
        Contest::ours();
        our_screen_.show(our_list_);
    }
    void by_hand() override {
        their_list_.clear();
        sort_movers();
        std::array<std::uint32_t, 8> textures{};
        std::ranges::transform(copies_, textures.begin(), [this](const Image& copy) { return their_list_.use(copy); });
        for (const std::uint64_t key : keys_) {
            const auto index = static_cast<std::uint32_t>(key);
            texture_ = textures[index % 8];
            emit(movers_[index].at, Row::disc, movers_[index].kind);
        }
        their_screen_.show(their_list_);
    }

private:
    std::vector<Image> copies_;
    Screen our_screen_, their_screen_;
};

/// The loop makes the finished picture grey.
class GreyView final : public Contest {
public:
    explicit GreyView(std::size_t count) {
        scene_.add_layer("units");
        add_movers(count);
        add_sprites();
        view_.material = *Material::make({.matrix = ColorMatrix::grey()});
        view_.backdrop = black;
    }
    void ours() override {
        Contest::ours();
        our_screen_.show(our_list_);
    }
    void by_hand() override {
        begin_by_hand();
        sort_movers();
        for (const std::uint64_t key : keys_) {
            const Mover& mover = movers_[static_cast<std::uint32_t>(key)];
            emit(mover.at, Row::disc, mover.kind);
        }
        their_screen_.show(their_list_);
        for (Color& pixel : their_screen_.picture.pixels())
            pixel.r = pixel.g = pixel.b =
                static_cast<std::uint8_t>((435 * pixel.r + 1465 * pixel.g + 148 * pixel.b + 1024) >> 11);
    }
    void check(const std::string& name) override { require(our_screen_.picture == their_screen_.picture, name); }

private:
    Screen our_screen_, their_screen_;
};

const Feature materials_feature{"materials", 5000, Feature::of<Recolored>()};
const Feature grey_view_feature{"grey-view", 5000, Feature::of<GreyView>()};

}  // namespace
}  // namespace bench::features
