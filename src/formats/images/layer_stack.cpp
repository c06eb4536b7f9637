#include "formats/images/layer_stack.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "draw/assets/edit_log.hpp"

namespace tierline::detail {
namespace {

bool is_layer_named(std::span<const ArtLayer> layers, std::size_t index, std::string_view path) {
    const ArtLayer& layer = layers[index];
    if (!path.ends_with(layer.name)) return false;
    path.remove_suffix(layer.name.size());
    return path.empty() || (layer.group && path.ends_with('/') &&
                            is_layer_named(layers, *layer.group, path.substr(0, path.size() - 1)));
}

Error no_such_layer(std::span<const ArtLayer> layers, const std::string& name) {
    return {Code::not_found, "no layer is named " + quote(name) +
                                 (layers.empty() ? "; the file keeps no layers apart"
                                                 : "; the layers are " + some_names(layers, &ArtLayer::name))};
}

/// A cel, or a group that blends alone.
struct StackItem {
    std::size_t layer = 0;
    const ArtCel* cel = nullptr;
};

/// What each group that blends alone holds in one frame. No group stands for the whole picture.
using FrameStack = std::map<std::optional<std::size_t>, std::vector<StackItem>>;

FrameStack stack_of(std::span<const ArtLayer> layers, std::span<const ArtCel> cels) {
    FrameStack stack{{std::nullopt, {}}};
    for (const ArtCel& cel : cels) {
        if (layers[cel.layer].role == LayerRole::hidden) continue;
        for (StackItem item{cel.layer, &cel};;) {
            std::optional<std::size_t> group = layers[item.layer].group;
            if (group && !layers[*group].blends_alone) group.reset();
            const auto [entry, is_new] = stack.try_emplace(group);
            entry->second.push_back(item);
            if (!is_new || !group) break;
            item = {*group};
        }
    }
    for (auto& [group, items] : stack) {
        std::ranges::stable_sort(items, {}, [&](const StackItem& item) {
            const int z_index = item.cel != nullptr ? item.cel->z_index : 0;
            return std::tuple{!layers[item.layer].is_background, layers[item.layer].order + z_index, z_index};
        });
    }
    return stack;
}

CelView view_of(ArtPass pass) {
    if (pass == ArtPass::entries) return CelView::entries;
    return pass == ArtPass::marked ? CelView::marked : CelView::colors;
}

/// As `blend_layer`, for entry maps.
Color stack_entries(Color below, Color above, LayerBlend blend, int opacity) {
    if (share_of(above.a, opacity) == 0) return below;
    const bool replaces = opacity == 255 && (below.a == 0 || (above.a == 255 && blend == LayerBlend::normal));
    return replaces ? above : black;
}

class Flattener {
public:
    Flattener(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, IntRect area, ArtPass pass)
        : layers_(layers), stack_(stack_of(layers, cels)), area_(area), pass_(pass) {}

    Result<Bitmap> picture_of(std::optional<std::size_t> group) const {
        Bitmap picture{{area_.width, area_.height}};
        for (const auto& [index, cel] : stack_.at(group)) {
            const ArtLayer& layer = layers_[index];
            if (!takes_part(layer, cel != nullptr)) continue;
            const IntRect place = cel != nullptr ? cel->area : area_;
            Result<Bitmap> pixels = cel != nullptr ? pixels_of(*cel) : picture_of(index);
            if (!pixels || (pass_ == ArtPass::entries && pixels->pixels().empty() && !place.empty())) return pixels;
            // Alone, a shadow that multiplies has nothing to darken but other shadows.
            const LayerBlend blend = pass_ == ArtPass::shadow ? LayerBlend::normal : layer.blend;
            add(picture, *pixels, place, blend, share_of(layer.opacity, cel != nullptr ? cel->opacity : 255));
        }
        return picture;
    }

private:
    [[nodiscard]] bool takes_part(const ArtLayer& layer, bool is_cel) const {
        if (is_cel && (layer.role == LayerRole::shadow) != (pass_ == ArtPass::shadow)) return false;
        if ((pass_ != ArtPass::team && pass_ != ArtPass::marked) || layer.blend == LayerBlend::normal) return true;
        // A layer with another mode covers nothing. One that multiplies shades the team's colour too.
        return pass_ == ArtPass::team && (layer.blend == LayerBlend::multiply || layer.role == LayerRole::team);
    }

    Result<Bitmap> pixels_of(const ArtCel& cel) const {
        Result<Bitmap> pixels = cel.pixels(view_of(pass_));
        const ArtLayer& layer = layers_[cel.layer];
        const bool is_team = layer.role == LayerRole::team;
        if (!pixels || (!is_team && pass_ != ArtPass::team)) return pixels;
        const bool is_grey = pass_ == ArtPass::team && (is_team || layer.blend == LayerBlend::multiply);
        for (Color& pixel : pixels->pixels())
            pixel.r = pixel.g = pixel.b = is_grey ? std::max({pixel.r, pixel.g, pixel.b}) : std::uint8_t{0};
        return pixels;
    }

    void add(Bitmap& picture, const Bitmap& pixels, IntRect place, LayerBlend blend, int opacity) const {
        const IntRect shared = intersection(place, area_);
        for (int y = shared.y; y < shared.y + shared.height; ++y) {
            for (int x = shared.x; x < shared.x + shared.width; ++x) {
                Color& below = picture.at(x - area_.x, y - area_.y);
                // Over nothing, a layer that multiplies shows as itself. It must not give the team a colour there.
                if (pass_ == ArtPass::team && blend == LayerBlend::multiply && below.a == 0) continue;
                const Color above = pixels.at(x - place.x, y - place.y);
                below = pass_ == ArtPass::entries ? stack_entries(below, above, blend, opacity)
                                                  : blend_layer(below, above, blend, opacity);
            }
        }
    }

    std::span<const ArtLayer> layers_;
    FrameStack stack_;
    IntRect area_;
    ArtPass pass_;
};

}  // namespace

Result<void> choose_layers(std::span<ArtLayer> layers, std::span<const std::string> shown,
                           std::span<const std::string> team, std::span<const std::string> shadow) {
    std::vector<std::optional<LayerRole>> named(layers.size());
    for (const auto& [names, role] :
         {std::pair{shown, LayerRole::body}, {team, LayerRole::team}, {shadow, LayerRole::shadow}}) {
        for (const std::string& name : names) {
            bool found = false;
            for (std::size_t index = 0; index < layers.size(); ++index) {
                if (!is_layer_named(layers, index, name)) continue;
                named[index] = role;
                found = true;
            }
            if (!found) return no_such_layer(layers, name);
        }
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        ArtLayer& layer = layers[index];
        const LayerRole usual = shown.empty() ? LayerRole::body : LayerRole::hidden;
        const LayerRole inherited = layer.group ? layers[*layer.group].role : usual;
        layer.role = named[index].value_or(layer.visible ? inherited : LayerRole::hidden);
    }
    return {};
}

IntRect area_of_cels(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, Size canvas) {
    IntRect all;
    for (const ArtCel& cel : cels) {
        const IntRect area = intersection(cel.area, {0, 0, canvas.width, canvas.height});
        if (area.empty() || layers[cel.layer].role == LayerRole::hidden) continue;
        all = all.empty() ? area : box_around(all, area);
    }
    return all;
}

std::int64_t flattening_cost(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, IntRect area) {
    // Starting on a cel or a group takes as long as some pixels do.
    constexpr std::int64_t least = 256;
    const auto cost_of = [&](IntRect part) {
        return std::clamp(std::int64_t{part.width} * part.height, least, blending_allowance().limit + 1);
    };
    std::int64_t cost = 0;
    for (const auto& [group, items] : stack_of(layers, cels)) {
        for (const StackItem& item : items) cost += cost_of(item.cel != nullptr ? item.cel->area : area);
    }
    return std::max(cost, cost_of(area));
}

Result<Bitmap> flatten(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, IntRect area, ArtPass pass) {
    return Flattener{layers, cels, area, pass}.picture_of(std::nullopt);
}

}  // namespace tierline::detail
