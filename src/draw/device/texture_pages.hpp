#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <optional>
#include <vector>

#include "core/shelf_packer.hpp"
#include "draw/device/frame_data.hpp"

namespace tierline::detail {

struct SharedPage;

/// Without shaders, a texture keeps its filter for life. So there is one of these for each filter.
template <class T>
using ByFilter = std::array<T, 2>;
constexpr std::size_t filter_index(Filter filter) {
    return filter == Filter::nearest ? 0 : 1;
}

/// Where the device keeps an image, or one tile of a large one: in a shared page, or in textures of its own.
struct Spot {
    SharedPage* page = nullptr;
    std::size_t index = 0;  ///< Among the page's.
    IntRect area;           ///< In the texture.
    IntRect room{};         ///< What it takes of its page. It may be larger, if another spot left it.
    /// Such an image is often drawn just once. If all do not fit one page, these get pages of their own.
    bool only_in_target = true;
    bool came_later = false;  ///< Than the page's first spots.
    ByFilter<TextureId> own{};
    ByFilter<std::optional<std::uint64_t>> revisions{};  ///< Those that have been uploaded.
};

struct SharedPage {
    ShelfPacker packer;
    ShelfPacker as_first_filled{};
    std::vector<Spot*> spots{};
    std::vector<IntRect> vacant{};
    std::int64_t pixels_used = 0;
    ByFilter<TextureId> textures{};
    /// Some white pixels, so that a solid quad can share a draw call with the page's images.
    std::optional<IntRect> white{};
    ByFilter<bool> has_white{};
    // Only for a device that takes no partial upload.
    Bitmap pixels{};
    ByFilter<bool> is_changed{};
};

/// Packs whole images into shared textures, so that they share draw calls. There is no gap between them, since no
/// filter reads outside a quad's source. A page starts small, and is packed again when it is too small or too empty.
class TexturePages {
public:
    static constexpr int largest_side = 4096;

    TexturePages(FrameData& frame, int max_side, bool uploads_parts);

    /// Asks for a place of the spot's size, if that is small enough. The spot must not move until it is released.
    void request(Spot& spot);
    /// Gives the requests their places. It may move other spots, so it comes before all that reads one.
    void place();
    /// Frees its place or its textures. It may be used again, and then has textures of its own.
    void release(Spot& spot);

    /// Creates it if need be.
    [[nodiscard]] TextureId texture_of(Spot& spot, Filter filter);
    /// Its area is in the spot.
    void upload(Spot& spot, Filter filter, Upload part);
    /// The centre of a white area in the page's texture with this filter, which must exist. Nothing if it has none.
    [[nodiscard]] std::optional<Vec2> white_of(SharedPage& page, Filter filter);
    /// Call it after the frame's last upload.
    void finish();

private:
    /// Returns false if the page has no room.
    static bool put(Spot& spot, SharedPage& page);
    /// Frees what has been taken since the page was first filled, and turns those spots into requests. Most that die
    /// came later, and most pixels did not, so this joins the gaps for a small upload.
    void compact(SharedPage& page);
    /// Turns its spots into requests.
    void dissolve(std::list<SharedPage>::iterator page);
    /// The smallest that holds the requests with room to spare, if there is one.
    [[nodiscard]] std::optional<Size> size_for_requests() const;
    /// Puts the requests on new pages.
    void add_pages();
    /// Puts those of them that fit on this page.
    void fill(SharedPage& page);
    void upload(SharedPage& page, Filter filter, Upload part);

    FrameData& frame_;
    int side_;
    bool uploads_parts_;
    int frames_to_compaction_ = 0;
    std::list<SharedPage> pages_;
    std::vector<Spot*> requests_;
};

}  // namespace tierline::detail
