#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <optional>
#include <tierline/draw_list.hpp>
#include <tierline/image.hpp>

namespace tierline::detail {

class ArtSource;

struct ImageData {
    std::shared_ptr<Texture> current;
    /// Set if its frames may be replaced.
    std::weak_ptr<ArtSource> source;
    bool is_replaced = false;  ///< Its source has been loaded again.
    /// They serve a game with three lists.
    static constexpr std::size_t usual_spares = 3;
    /// Earlier revisions, whose memory an edit takes once no list holds them. A target's old revision lets go of its
    /// images only at the next redraw, so each target of a chain holds one more.
    std::array<std::shared_ptr<Texture>, usual_spares + max_pass_depth> spares;
    /// An edit has had to copy the pixels. One such edit does not yet make spares worth their memory.
    bool was_copied = false;
    /// The last revision that a list took. Lists on several threads may note it at once.
    mutable std::atomic<std::uint64_t> last_used = 0;

    /// Whether a list holds the current revision.
    [[nodiscard]] bool is_held() const;
    /// Makes `current` a revision that no list holds, with the same pixels, of which `area` is about to change.
    Texture& next_revision(IntRect area);
};

/// A hash of this many bits. It goes by the address, since the images of two stores share their ids.
inline std::size_t hash_of(const void* address, unsigned bits) {
    return static_cast<std::size_t>(std::bit_cast<std::uintptr_t>(address) * std::uint64_t{0x9E3779B97F4A7C15} >>
                                    (64 - bits));
}

struct ImageAccess {
    static Image make(Texture texture) {
        Image image;
        image.data_ = std::make_shared<ImageData>();
        image.data_->current = std::make_shared<Texture>(std::move(texture));
        return image;
    }
    static const ImageData* data(const Image& image) { return image.data_.get(); }
    /// For an image that no list has used yet.
    static void set_entries(const Image& image, std::vector<std::uint16_t> entries) {
        image.data_->current->entries = std::move(entries);
    }
    /// The same, or for one that only the list which is being filled has used.
    static Bitmap& pixels_in_place(const Image& image) { return image.data_->current->bitmap; }
    /// For an image that will not be edited again.
    static void drop_spares(const Image& image) { image.data_->spares = {}; }
    static void note_replaced(const Image& image) { image.data_->is_replaced = true; }
    static void set_source(const Image& image, std::weak_ptr<ArtSource> source) {
        image.data_->source = std::move(source);
    }
};

/// What has taken the place of a frame since its art was loaded again; or else that frame.
[[nodiscard]] Frame reloaded(const Frame& frame);

/// The same, which copies nothing if there was no reload. The frame must outlive it.
class CurrentFrame {
public:
    explicit CurrentFrame(const Frame& frame) : given_(frame) {
        if (frame.image && ImageAccess::data(frame.image)->is_replaced) [[unlikely]]
            fresh_ = reloaded(frame);
    }
    const Frame& operator*() const { return fresh_ ? *fresh_ : given_; }
    const Frame* operator->() const { return &**this; }

private:
    const Frame& given_;
    std::optional<Frame> fresh_;
};

/// What an asset store holds. A font shares it, since it adds images for as long as it lives.
struct AssetsData {
    std::mutex mutex;
    std::vector<std::weak_ptr<const void>> identities;
    std::uint32_t last_id = 0;
    /// How often clips or effects have changed in place.
    std::atomic<std::uint64_t> reloads = 0;
    /// The state of each of its fogs, so that tiles and scars can tell who does not see them change.
    std::vector<std::weak_ptr<void>> fogs;
    std::atomic<std::uint64_t> fogs_made = 0;
    /// The sheets of effect files, so that each is loaded once however many effects name it.
    std::map<std::string, std::weak_ptr<const void>> shared_sheets;
};

struct AssetsAccess {
    static AssetsData& data(Assets& assets) { return *assets.data_; }
    /// Another name for the same store.
    static Assets share(Assets& assets) { return Assets{assets.data_}; }
};

}  // namespace tierline::detail
