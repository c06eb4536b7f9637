#include "formats/images/atlas_builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <tierline/formats/atlas.hpp>

#include "formats/document/bytes.hpp"
#include "formats/images/image_codecs.hpp"
#include "formats/images/page_layout.hpp"

namespace tierline {
namespace detail {
namespace {

int wrapped(int value, int period) {
    return (value % period + period) % period;
}

void copy_cut(const Bitmap& image, const Cut& cut, Bitmap& page, IntRect slot) {
    const Size unit = Cut{.area = cut.area, .turned = cut.turned}.size();
    const auto [width, height] = image.size();
    for (int y = 0; y < slot.height; ++y) {
        const int v = wrapped(cut.repeat_over.y + y, unit.height);
        int u = wrapped(cut.repeat_over.x, unit.width);
        for (Color& pixel : std::span{&page.at(slot.x, slot.y + y), static_cast<std::size_t>(slot.width)}) {
            const int column = cut.area.x + (cut.turned ? unit.height - 1 - v : u);
            const int row = cut.area.y + (cut.turned ? u : v);
            if (column >= 0 && row >= 0 && column < width && row < height && image.at(column, row) != cut.key) {
                pixel = image.at(column, row);
            }
            if (++u == unit.width) u = 0;
        }
    }
}

void extrude(Bitmap& page, IntRect slot) {
    if (slot.x == 0) return;
    const int right = slot.x + slot.width;
    const int bottom = slot.y + slot.height;
    for (int y = slot.y; y < bottom; ++y) {
        page.at(slot.x - 1, y) = page.at(slot.x, y);
        page.at(right, y) = page.at(right - 1, y);
    }
    std::copy_n(&page.at(slot.x - 1, slot.y), slot.width + 2, &page.at(slot.x - 1, slot.y - 1));
    std::copy_n(&page.at(slot.x - 1, bottom - 1), slot.width + 2, &page.at(slot.x - 1, bottom));
}

Result<std::vector<Frame>> publish(Assets& assets, std::vector<Bitmap> pages, const PageLayout& layout) {
    std::vector<Image> images;
    for (Bitmap& page : pages) {
        Result<Image> image = assets.add_image(std::move(page));
        if (!image) return image.error();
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
    return turned ? Size{area.height, area.width} : Size{area.width, area.height};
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

Result<SourceImage> AtlasBuilder::add_file(const std::string& name, std::string bytes) {
    const Result<Size> size = probe_image(bytes);
    if (!size) return located(name, size.error());
    if (const Result<void> spent = decoded_.spend(std::int64_t{size->width} * size->height); !spent) {
        return located(name, spent.error());
    }
    sources_.push_back({.name = name, .bytes = std::move(bytes)});
    return SourceImage{sources_.size() - 1, *size};
}

Result<std::size_t> AtlasBuilder::add(const Cut& cut) {
    const auto& [image, area, turned, key, over] = cut;
    if (image.number >= sources_.size()) return Error{Code::invalid, "a picture has no image"};
    const std::array<int, 11> identity{
        static_cast<int>(image.number), area.y, area.x, area.width, area.height, turned ? 1 : 0,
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

Result<std::size_t> AtlasBuilder::add(Bitmap picture) {
    const SourceImage image{sources_.size(), picture.size()};
    sources_.push_back({.pixels = std::move(picture)});
    return add(Cut{image, image.whole()});
}

Result<std::vector<Frame>> AtlasBuilder::build(Assets& assets) && {
    std::vector<Size> sizes(cuts_.size());
    std::ranges::transform(cuts_, sizes.begin(), &Cut::size);
    const PageLayout layout = lay_out_pages(sizes);
    std::vector<Bitmap> pages(layout.pages.size());
    for (Source& held : sources_) {
        Source source = std::move(held);
        if (source.cuts.empty()) continue;
        if (!source.bytes.empty()) {
            Result<Bitmap> decoded = decode_image(source.bytes);
            if (!decoded) return located(source.name, decoded.error());
            source.pixels = *std::move(decoded);
        }
        for (const std::size_t cut : source.cuts) {
            const auto& [page, area] = layout.slots[cut];
            if (pages[page].pixels().empty()) pages[page] = Bitmap{layout.pages[page]};
            copy_cut(source.pixels, cuts_[cut], pages[page], area);
            extrude(pages[page], area);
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
