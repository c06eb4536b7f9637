// Sheets, clips, fonts and effects.

#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/font_file.hpp>

#include "c/callback.hpp"
#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

SheetOptions sheet_options_from(const tl_sheet_options& options, const AssetsObject& store) {
    const auto layers = [](const char* name) {
        return name != nullptr ? std::vector{std::string{name}} : std::vector<std::string>{};
    };
    return {.read = store.read,
            .frame_duration = time_from(options.frame_duration),
            .pivot = optional_from(options.pivot),
            .transparent = {options.transparent.a == 255 ? std::optional{from(options.transparent)} : std::nullopt},
            .team_layers = layers(options.team_layer),
            .shadow_layers = layers(options.shadow_layer),
            .team_colors = vector_from(options.team_colors, options.team_colors_count)};
}

std::vector<Bitmap> cut_into_frames(std::span<const tl_color> pixels, Size size, const tl_sheet_options& grid) {
    if (size.width <= 0 || size.height <= 0 ||
        std::cmp_not_equal(std::int64_t{size.width} * size.height, pixels.size()))
        refuse(Code::invalid, "`size` is empty, or is not that of `pixels`");
    const Size cell = from(grid.frame_size) != Size{} ? from(grid.frame_size) : size;
    if (cell.width <= 0 || cell.height <= 0 || grid.margin < 0 || grid.spacing < 0)
        refuse(Code::invalid, "`frame_size` is not above zero, or `margin` or `spacing` is negative");
    std::vector<Bitmap> frames;
    for (std::int64_t top = grid.margin; top + cell.height <= size.height;
         top += std::int64_t{cell.height} + grid.spacing) {
        for (std::int64_t left = grid.margin; left + cell.width <= size.width;
             left += std::int64_t{cell.width} + grid.spacing) {
            if (frames.size() == max_sheet_frames) refuse(Code::limit, "the sheet has more than `max_sheet_frames`");
            Bitmap& frame = frames.emplace_back(cell);
            for (int y = 0; y < cell.height; ++y) {
                const auto row = pixels.subspan(static_cast<std::size_t>((top + y) * size.width + left),
                                                static_cast<std::size_t>(cell.width));
                std::ranges::transform(row, &frame.at(0, y), [](tl_color pixel) { return from(pixel); });
            }
        }
    }
    if (frames.empty()) refuse(Code::invalid, "no frame of `frame_size` fits in `size`");
    return frames;
}

std::pair<Facings, FacingOrder> facings_from(const tl_facing_options* options) {
    const auto [facings, first, clockwise, mark] = or_default(options, tl_default_facing_options);
    return {choice_from(facings, Facings::mirrored, "facings"),
            {first != nullptr ? std::optional{Angle::degrees(*first)} : std::nullopt, clockwise}};
}

/// A callback may run in an update or a draw, where art must not change.
void require_no_callback() {
    if (callback_depth != 0) refuse(Code::busy, "nothing can be reloaded from a callback");
}

}  // namespace

tl_assets_options tl_default_assets_options() {
    return {};
}

tl_code tl_assets_create(const tl_assets_options* options, tl_assets* out) {
    Callback read{or_default(options, tl_default_assets_options).read};
    return create(out, [&] {
        auto store = std::make_shared<AssetsObject>();
        if (!read) return store;
        store->read = [own = read.share()](const std::string& path) -> Result<std::string> {
            std::optional<std::string> bytes;
            (*own)(path.c_str(), Loan<tl_file>{bytes}.handle());
            if (!bytes) return Error{Code::not_found, "there is no such file"};
            return *std::move(bytes);
        };
        return store;
    });
}

tl_code tl_assets_destroy(tl_assets assets) {
    return destroy(assets);
}

tl_code tl_file_write(tl_file file, const uint8_t* data, size_t data_count) {
    return guarded([&] {
        std::optional<std::string>& bytes = Loan<tl_file>::find(file);
        const std::span more = span_from(data, data_count);
        (bytes ? *bytes : bytes.emplace()).append(more.begin(), more.end());
    });
}

tl_sheet_options tl_default_sheet_options() {
    tl_sheet_options options{};
    options.frame_duration = to_c(SheetOptions{}.frame_duration);
    options.cookie = cookie;
    return options;
}

tl_code tl_assets_load_sheet(tl_assets assets, const char* path, const tl_sheet_options* options, tl_sheet* out) {
    return create(out, [&] {
        const auto store = pin(assets);
        const tl_sheet_options own = or_default(options, tl_default_sheet_options);
        const SheetGrid grid{from(own.frame_size), own.margin, own.spacing};
        const SheetOptions rest = sheet_options_from(own, *store);
        return SheetObject{{store},
                           value_of(grid.frame_size != Size{} ? load_grid_sheet(*store, text_from(path), grid, rest)
                                                              : load_sheet(*store, text_from(path), rest))};
    });
}

tl_code tl_assets_pack_sheet(tl_assets assets, tl_size size, const tl_color* pixels, size_t pixels_count,
                             const tl_sheet_options* options, tl_sheet* out) {
    return create(out, [&] {
        const auto store = pin(assets);
        const tl_sheet_options own = or_default(options, tl_default_sheet_options);
        const std::vector<Bitmap> frames = cut_into_frames(span_from(pixels, pixels_count), from(size), own);
        return SheetObject{{store}, value_of(pack_sheet(*store, frames, sheet_options_from(own, *store)))};
    });
}

tl_code tl_sheet_destroy(tl_sheet sheet) {
    return destroy(sheet);
}

tl_code tl_sheet_reload(tl_sheet sheet, bool* out) {
    return give(out, [&] {
        require_no_callback();
        const auto own = pin(sheet);
        return value_of(reload_sheet(*own->store, *own));
    });
}

tl_code tl_sheet_warnings(tl_sheet sheet, const char** out) {
    return give_text(out, [&] { return as_lines(peek(sheet).warnings); });
}

tl_facing_options tl_default_facing_options() {
    return {TL_FACINGS_FULL, nullptr, FacingOrder{}.clockwise, cookie};
}

tl_code tl_sheet_clip(tl_sheet sheet, const char* name, const tl_facing_options* options, tl_clip* out) {
    return create(out, [&] {
        const auto [facings, order] = facings_from(options);
        return value_of(peek(sheet).clip(text_from(name), facings, order));
    });
}

tl_code tl_sheet_frame(tl_sheet sheet, const char* name, tl_clip* out) {
    return create(out, [&] { return Clip{value_of(peek(sheet).frame(text_from(name)))}; });
}

tl_code tl_sheet_sequence(tl_sheet sheet, uint32_t first, uint32_t count, tl_clip* out) {
    return create(out, [&] { return value_of(peek(sheet).sequence(first, count)); });
}

tl_code tl_clip_destroy(tl_clip clip) {
    return destroy(clip);
}

tl_code tl_clip_facing(const tl_clip* clips, size_t clips_count, const tl_facing_options* options, tl_clip* out) {
    return create(out, [&] {
        const auto [facings, order] = facings_from(options);
        return value_of(Clip::facing(clips_from(clips, clips_count), facings, order));
    });
}

tl_code tl_clip_with_team_mask(tl_clip clip, tl_clip mask, tl_clip* out) {
    return create(out, [&] { return value_of(peek(clip).with_team_mask(peek(mask))); });
}

tl_code tl_clip_with_shadow(tl_clip clip, tl_clip shadow, tl_clip* out) {
    return create(out, [&] { return value_of(peek(clip).with_shadow(peek(shadow))); });
}

tl_code tl_clip_followed_by(tl_clip clip, tl_clip next, tl_clip* out) {
    return create(out, [&] { return value_of(peek(clip).then(peek(next))); });
}

tl_code tl_clip_length(tl_clip clip, double* out) {
    return give(out, [&] { return to_c(peek(clip).length()); });
}

tl_font_options tl_default_font_options() {
    return {FontOptions{}.pixel_height, {}, cookie};
}

tl_code tl_assets_load_font(tl_assets assets, const char* path, const tl_font_options* options, tl_font* out) {
    return create(out, [&] {
        const auto store = pin(assets);
        const auto [height, frame_size, mark] = or_default(options, tl_default_font_options);
        return value_of(from(frame_size) != Size{}
                            ? load_grid_font(*store, text_from(path), {from(frame_size)}, {.read = store->read})
                            : load_font(*store, text_from(path), {.pixel_height = height, .read = store->read}));
    });
}

tl_code tl_font_destroy(tl_font font) {
    return destroy(font);
}

tl_code tl_font_measure(tl_font font, const char* text, tl_vec2* out) {
    return give(out, [&] { return to_c(peek(font).lay_out(text_from(text)).size); });
}

tl_code tl_assets_load_effect(tl_assets assets, const char* path, tl_effect* out) {
    return create(out, [&] {
        const auto store = pin(assets);
        return EffectObject{{store}, value_of(load_effect(*store, text_from(path), store->read))};
    });
}

tl_code tl_effect_destroy(tl_effect effect) {
    return destroy(effect);
}

tl_code tl_effect_reload(tl_effect effect, bool* out) {
    return give(out, [&] {
        require_no_callback();
        const auto own = pin(effect);
        return value_of(reload_effect(*own->store, own->effect));
    });
}
