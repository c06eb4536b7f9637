#include "formats/images/atlas_builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <tierline/formats/atlas.hpp>

#include "draw/assets/image_data.hpp"
#include "formats/document/bytes.hpp"
#include "formats/document/names.hpp"
#include "formats/images/page_layout.hpp"

namespace tierline {
namespace detail {
namespace {

int wrapped(int value, int period) {
    return (value % period + period) % period;
}

void copy_cut(const Bitmap& image, const Cut& cut, Bitmap& page, IntRect slot) {
    const Size unit = Cut{.area = cut.area, .turns = cut.turns}.size();
    const auto [width, height] = image.size();
    for (int y = 0; y < slot.height; ++y) {
        const int v = wrapped(cut.repeat_over.y + y, unit.height);
        int u = wrapped(cut.repeat_over.x, unit.width);
        for (Color& pixel : std::span{&page.at(slot.x, slot.y + y), static_cast<std::size_t>(slot.width)}) {
            const std::array along{u, unit.height - 1 - v, unit.width - 1 - u, v};
            const int column = cut.area.x + along[static_cast<std::size_t>(cut.turns)];
            const int row = cut.area.y + along[static_cast<std::size_t>(cut.turns + 3) % 4];
            if (column >= 0 && row >= 0 && column < width && row < height && image.at(column, row) != cut.key) {
                pixel = image.at(column, row);
            }
            if (++u == unit.width) u = 0;
        }
    }
}

struct AtlasPage {
    Bitmap pixels, entries;
};

std::vector<std::uint16_t> entries_of_page(const AtlasPage& page) {
    std::vector<std::uint16_t> entries(page.entries.pixels().size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const bool is_clear = page.pixels.pixels()[index] == Color{};
        entries[index] = is_clear ? Texture::no_entry : entry_of(page.entries.pixels()[index]);
    }
    return entries;
}

Result<std::vector<Frame>> publish(Assets& assets, std::vector<AtlasPage> pages, const PageLayout& layout) {
    std::vector<Image> images;
    for (AtlasPage& page : pages) {
        std::vector<std::uint16_t> entries = entries_of_page(page);
        page.entries = {};
        Result<Image> image = assets.add_image(std::move(page.pixels));
        if (!image) return image.error();
        ImageAccess::set_entries(*image, std::move(entries));
        images.push_back(*std::move(image));
    }
    std::vector<Frame> frames;
    frames.reserve(layout.slots.size());
    for (const auto& [page, area] : layout.slots) {
        const Vec2 centre{static_cast<float>(area.width) / 2, static_cast<float>(area.height) / 2};
        frames.push_back(area.empty() ? Frame{} : Frame{images[page], area, centre});
    }
    return frames;
}

}  // namespace

Size Cut::size() const {
    if (area.empty()) return {};
    if (!repeat_over.empty()) return {repeat_over.width, repeat_over.height};
    return turns % 2 != 0 ? Size{area.height, area.width} : Size{area.width, area.height};
}

Bitmap Cut::taken_from(const Bitmap& pixels) const {
    Bitmap picture{size()};
    copy_cut(pixels, *this, picture, {0, 0, picture.size().width, picture.size().height});
    return picture;
}

Result<void> check_inside(const Cut& cut, const std::string& what) {
    if (cut.area.empty() || intersection(cut.area, cut.image.whole()) == cut.area) return {};
    return Error{Code::bad_data, what + " lies outside its image of " + std::to_string(cut.image.size.width) + "x" +
                                     std::to_string(cut.image.size.height)};
}

IntRect inked_area(const Bitmap& picture) {
    const auto [width, height] = picture.size();
    int left = width;
    int top = height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (picture.at(x, y) == Color{}) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = y + 1;
        }
    }
    return left < right ? IntRect{left, top, right - left, bottom - top} : IntRect{};
}

Cut CutGrid::operator[](int index) const {
    return {image,
            {margin + index % columns() * (size.width + spacing), margin + index / columns() * (size.height + spacing),
             size.width, size.height}};
}

Result<SourceImage> AtlasBuilder::open(Load& load, const std::string& path) {
    if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
    Result<std::string> bytes = load.read(path);
    if (!bytes) return bytes.error();
    Result<SourceImage> image = add_file(path, *std::move(bytes));
    if (image) by_path_.emplace(path, *image);
    return image;
}

Result<SourceImage> AtlasBuilder::open(Load& load, Node node, std::string_view key) {
    if (std::string_view url = node.text(key); url.starts_with("data:")) {
        take_item(url);
        return add_file(std::string{node.file()} + ": an embedded image", decode_base64(url));
    }
    const std::string path = node.path(key);
    if (path.empty()) return Error{Code::bad_data, quote(key) + " names no image"};
    return open(load, path);
}

Result<SourceImage> AtlasBuilder::open_page(Load& load, Node page, std::string_view key, bool is_only_page) {
    const std::string_view own = FileName::of(page.file()).stem;
    if (page.text(key).empty()) return open(load, resolve_path(page.file(), std::string{own} + ".png"));
    Result<SourceImage> named = open(load, page, key);
    // This page's image was no renamed image of an earlier one, so that one is missing after all.
    if (named && replaced_pages_.contains(named->number)) return replaced_pages_.at(named->number);
    if (named.error().code != Code::not_found) return named;
    const FileName image = FileName::of(page.text(key));
    const auto beside = [&](std::string_view stem, std::string_view number) {
        return resolve_path(page.file(), std::string{stem}.append(number).append(image.extension));
    };
    // Aseprite writes the image's path as it was typed, which need not be from the JSON file.
    if (Result<SourceImage> moved = open(load, beside(image.stem, "")); moved.error().code != Code::not_found)
        return moved;

    // Tools tell pages apart by a number at the end, as in "font_0.png" and "pack2.png".
    std::vector paths{beside(own, NumberedName::of(image.stem).ending)};
    if (is_only_page) paths.insert(paths.begin(), beside(own, ""));
    for (const std::string& path : paths) {
        if (by_path_.contains(path)) continue;
        Result<SourceImage> renamed = open(load, path);
        if (renamed) replaced_pages_.emplace(renamed->number, named.error());
        if (renamed) page.warn("the image " + quote(page.text(key)) + " is missing, so " + quote(path) + " is used");
        if (renamed.error().code != Code::not_found) return renamed;
    }
    return named;
}

Result<SourceImage> AtlasBuilder::add_file(const std::string& name, std::string bytes) {
    const Result<Size> size = probe_image(bytes);
    if (!size) return located(name, size.error());
    if (const Result<void> spent = decoded_.spend(std::int64_t{size->width} * size->height); !spent) {
        return located(name, spent.error());
    }
    sources_.push_back({.name = name, .bytes = std::move(bytes)});
    return SourceImage{sources_.size() - 1, *size};
}

Result<const Bitmap*> AtlasBuilder::pixels_of(SourceImage image) {
    Source& source = sources_[image.number];
    if (source.pixels.pixels().empty() && !source.bytes.empty()) {
        Result<DecodedImage> decoded =
            decode_image(source.bytes, {.alpha = source.alpha, .key = key_, .keeps_entries = true});
        if (!decoded) return located(source.name, decoded.error());
        source.pixels = std::move(decoded->frames[0].pixels);
        source.entries = std::move(decoded->frames[0].entries);
    }
    return &source.pixels;
}

Result<const Bitmap*> AtlasBuilder::entries_of(SourceImage image) {
    if (Result<const Bitmap*> decoded = pixels_of(image); !decoded) return decoded;
    return &sources_[image.number].entries;
}

Result<DecodedImage> AtlasBuilder::decode_marked(SourceImage image, PaletteEntries entries) const {
    Result<DecodedImage> marked = decode_image(sources_[image.number].bytes, {.key = key_, .marked = entries});
    if (!marked) return located(sources_[image.number].name, marked.error());
    return marked;
}

Result<std::size_t> AtlasBuilder::add(const Cut& cut) {
    const auto& [image, area, turns, key, over] = cut;
    if (image.number >= sources_.size()) return Error{Code::invalid, "a picture has no image"};
    const std::array<int, 11> identity{static_cast<int>(image.number), area.y, area.x, area.width, area.height, turns,
                                       std::bit_cast<int>(key),        over.x, over.y, over.width, over.height};
    if (const auto known = by_cut_.find(identity); known != by_cut_.end()) return known->second;

    const auto [width, height] = cut.size();
    if (std::max(width, height) > max_image_side) {
        return Error{Code::limit, "past the limit of " + std::to_string(max_image_side) + " pixels a side"};
    }
    if (const Result<void> spent = packed_.spend(std::int64_t{width} * height); !spent) return spent.error();
    by_cut_.emplace(identity, cuts_.size());
    if (width > 0) sources_[image.number].cuts.push_back(cuts_.size());
    cuts_.push_back(cut);
    return cuts_.size() - 1;
}

Result<std::size_t> AtlasBuilder::add(Bitmap picture, Bitmap entries) {
    const SourceImage image{sources_.size(), picture.size()};
    sources_.push_back({.pixels = std::move(picture), .entries = std::move(entries)});
    return add(Cut{image, image.whole()});
}

Result<std::vector<Frame>> AtlasBuilder::build(Assets& assets) && {
    std::vector<Size> sizes(cuts_.size());
    std::ranges::transform(cuts_, sizes.begin(), &Cut::size);
    const PageLayout layout = lay_out_pages(sizes);
    std::vector<AtlasPage> pages(layout.pages.size());
    for (std::size_t number = 0; number < sources_.size(); ++number) {
        if (sources_[number].cuts.empty()) continue;
        if (const Result<const Bitmap*> decoded = pixels_of({number}); !decoded) return decoded.error();
        const Source source = std::move(sources_[number]);
        for (const std::size_t cut : source.cuts) {
            const PageLayout::Slot slot = layout.slots[cut];
            const auto place = [&](const Bitmap& from, const Cut& part, Bitmap& page) {
                if (page.pixels().empty()) page = Bitmap{layout.pages[slot.page]};
                copy_cut(from, part, page, slot.area);
                extrude(page.pixels(), page.size().width, slot.area);
            };
            place(source.pixels, cuts_[cut], pages[slot.page].pixels);
            // The key is a colour, and no code.
            cuts_[cut].key = {};
            if (!source.entries.pixels().empty()) place(source.entries, cuts_[cut], pages[slot.page].entries);
        }
    }
    return publish(assets, std::move(pages), layout);
}

}  // namespace detail

Result<std::vector<Frame>> pack_frames(Assets& assets, std::span<const Bitmap> pictures) {
    detail::AtlasBuilder atlas;
    for (const Bitmap& picture : pictures) {
        if (const Result<std::size_t> added = atlas.add(picture); !added) return added.error();
    }
    return std::move(atlas).build(assets);
}

}  // namespace tierline
