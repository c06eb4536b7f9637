// How a sheet's frames get their bodies, team masks and shadows.

#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "formats/map/plane.hpp"
#include "formats/sheets/sheet_builder.hpp"
#include "formats/sheets/team_colors.hpp"

namespace tierline::detail {
namespace {

/// A team mask adds light, so its alpha need be no more than that.
void drop_black(Bitmap& mask) {
    for (Color& pixel : mask.pixels()) pixel = {pixel.r, pixel.r, pixel.r, pixel.r};
}

}  // namespace

PaletteEntries SheetBuilder::team_entries() const {
    return {options_.team_palette.first, options_.team_palette.first + options_.team_palette.count - 1};
}

Result<void> SheetBuilder::choose(std::span<ArtLayer> layers) {
    has_layers_ = true;
    return choose_layers(layers, options_.layers, options_.team_layers, options_.shadow_layers);
}

void SheetBuilder::add_team_keys(std::span<const Color> colors) {
    for (const Color color : colors) {
        if (std::ranges::find(palette_keys_, color) == palette_keys_.end() && palette_keys_.size() < 256)
            palette_keys_.push_back(color);
    }
}

Result<Bitmap> SheetBuilder::pixels_of(const Cut& cut, CelView view) {
    if (view != CelView::marked) {
        const Result<const Bitmap*> image =
            view == CelView::colors ? atlas.pixels_of(cut.image) : atlas.entries_of(cut.image);
        if (!image) return image.error();
        return view == CelView::entries && (*image)->pixels().empty() ? Bitmap{} : cut.taken_from(**image);
    }
    if (!marked_images_.contains(cut.image.number)) {
        Result<DecodedImage> decoded = atlas.decode_marked(cut.image, team_entries());
        if (!decoded) return decoded.error();
        add_team_keys(decoded->marked_colors);
        marked_images_[cut.image.number] = std::move(decoded->frames[0].pixels);
    }
    return cut.taken_from(marked_images_[cut.image.number]);
}

Result<void> SheetBuilder::paint(FrameDraft& frame, const Cut& cut, Vec2 corner, const Bitmap* stencil) {
    if (stencil == nullptr && !has_team_keys()) {
        const Result<std::size_t> number = atlas.add(cut);
        if (number) frame.body = {*number, corner};
        return number.error();
    }
    if (Result<void> spent = blending_.spend(std::int64_t{cut.area.width} * cut.area.height); !spent) return spent;
    Result<Bitmap> body = pixels_of(cut, CelView::colors);
    if (!body) return body.error();
    Result<Bitmap> entries = pixels_of(cut, CelView::entries);
    if (!entries) return entries.error();
    const Result<Bitmap> marked = options_.team_palette.count > 0 ? pixels_of(cut, CelView::marked) : Bitmap{};
    if (!marked) return marked.error();
    if (stencil != nullptr) {
        const Bitmap own =
            Cut{.area = {0, 0, cut.area.width, cut.area.height}, .turns = cut.turns}.taken_from(*stencil);
        std::ranges::transform(body->pixels(), own.pixels(), body->pixels().begin(),
                               [](Color pixel, Color mark) { return mark.a != 0 ? pixel : Color{}; });
    }
    return add_body(frame, *std::move(body), *std::move(entries), Bitmap{cut.size()}, *marked, corner, false);
}

ArtCel SheetBuilder::cel_of(const Cut& cut, std::size_t layer, Vec2 corner) {
    return {.layer = layer,
            .area = {floor_to_int(corner.x), floor_to_int(corner.y), cut.size().width, cut.size().height},
            .pixels = [this, cut](CelView view) {
                Result<Bitmap> pixels = pixels_of(cut, view);
                if (pixels && view != CelView::entries)
                    std::ranges::transform(pixels->pixels(), pixels->pixels().begin(), unpremultiplied);
                return pixels;
            }};
}

Result<void> SheetBuilder::plan_layers(std::span<const ArtLayer> layers, std::span<const ArtCel> cels, Size canvas) {
    return blending_.spend(flattening_cost(layers, cels, area_of_cels(layers, cels, canvas)));
}

Result<void> SheetBuilder::paint_layers(FrameDraft& frame, std::span<const ArtLayer> layers,
                                        std::span<const ArtCel> cels, Size canvas) {
    const IntRect area = area_of_cels(layers, cels, canvas);
    if (area.empty()) return {};
    Error error{Code::ok, {}};
    const auto picture_of = [&](ArtPass pass, bool wanted) {
        Result<Bitmap> picture = wanted && error.code == Code::ok ? flatten(layers, cels, area, pass) : Bitmap{};
        if (!picture) error = picture.error();
        if (picture && pass != ArtPass::entries) premultiply(*picture);
        return picture ? *std::move(picture) : Bitmap{};
    };
    Bitmap body = picture_of(ArtPass::body, true);
    Bitmap entries = picture_of(ArtPass::entries, true);
    Bitmap team = picture_of(ArtPass::team, !options_.team_layers.empty());
    const Bitmap marked = picture_of(ArtPass::marked, options_.team_palette.count > 0);
    const Bitmap shadow = picture_of(ArtPass::shadow, !options_.shadow_layers.empty());
    if (error.code != Code::ok) return error;

    const Vec2 corner = to_vec2({area.x, area.y});
    if (team.pixels().empty() && has_team_keys()) team = Bitmap{body.size()};
    drop_black(team);
    if (Result<void> added = add_trimmed(frame.shadow, shadow, corner); !added) return added;
    return add_body(frame, std::move(body), std::move(entries), std::move(team), marked, corner, true);
}

Result<void> SheetBuilder::add_body(FrameDraft& frame, Bitmap body, Bitmap entries, Bitmap team, const Bitmap& marked,
                                    Vec2 corner, bool trims) {
    const Bitmap keyed = options_.team_colors.empty() ? Bitmap{} : mark_colors(body, options_.team_colors);
    if (!marked.pixels().empty()) move_team_color(body, team, marked, palette_keys_);
    if (!keyed.pixels().empty()) move_team_color(body, team, keyed, options_.team_colors);
    // A team's colour is added to these pixels, so a palette must not give them one too.
    for (std::size_t index = 0; index < std::min(entries.pixels().size(), team.pixels().size()); ++index) {
        if (team.pixels()[index].r != 0) entries.pixels()[index] = {};
    }
    if (Result<void> added = add_trimmed(frame.team, team, corner); !added) return added;
    if (trims) return add_trimmed(frame.body, body, corner, entries);
    const Result<std::size_t> number = atlas.add(std::move(body), std::move(entries));
    if (number) frame.body = {*number, corner};
    return number.error();
}

Result<void> SheetBuilder::add_trimmed(FrameDraft::Picture& picture, const Bitmap& pixels, Vec2 corner,
                                       const Bitmap& entries) {
    const IntRect inked = inked_area(pixels);
    if (inked.empty()) return {};
    const Cut cut{.area = inked};
    const Result<std::size_t> number =
        atlas.add(cut.taken_from(pixels), entries.pixels().empty() ? Bitmap{} : cut.taken_from(entries));
    if (number) picture = {*number, corner + to_vec2({inked.x, inked.y})};
    return number.error();
}

}  // namespace tierline::detail
