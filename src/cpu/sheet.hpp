#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cpu/picture.hpp"

namespace tierline::cpu {

/// The renderer's copy of an image's revision.
///
/// In a large atlas, each row of a sprite lies on a page of its own, and drawing it mostly waits for memory. So a sheet
/// also has room for cutouts: pictures of single sources, each in one slice. That is 1.5 times the room of the whole,
/// and it is not touched until it is used.
class Sheet {
public:
    /// Copies what differs from the revision `held`, which the sheet has; with none, all.
    /// `serial` must differ for each call on any sheet of a renderer, and not be zero.
    void update(const Texture& texture, std::optional<std::uint64_t> held, std::uint64_t serial);
    /// The same, for a picture that is about to be drawn. It is read while it is fresh, so it gets no cutouts.
    [[nodiscard]] Picture& start_drawing(Size size, std::uint64_t serial);

    [[nodiscard]] bool is_drawn() const { return is_drawn_; }
    /// It changes when all the pixels do.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// How often some of them have changed.
    [[nodiscard]] std::uint64_t patches() const { return patches_; }
    /// Whether a source may have changed since `patches` gave an earlier number.
    [[nodiscard]] bool may_have_changed(PackedRect source, std::uint64_t since) const;
    [[nodiscard]] const Picture& whole() const { return whole_; }
    /// Null if it would not pay, or the room is used up. Threads may call it at once. It allocates nothing.
    [[nodiscard]] const Picture* cutout(PackedRect source);

private:
    struct Cutout {
        PackedRect source;
        Picture* picture = nullptr;
    };
    struct Free {
        void operator()(std::byte* memory) const { ::operator delete(memory, std::align_val_t{Picture::alignment}); }
    };

    void assign(const Bitmap& bitmap, std::uint64_t serial);
    void lay_out(Size size, bool is_cut);
    void patch(const Bitmap& bitmap, PackedRect area);

    std::uint64_t serial_ = 0, patches_ = 0;
    std::vector<PackedRect> last_patch_;
    Picture whole_;
    bool is_drawn_ = false;
    std::unique_ptr<std::byte, Free> memory_;
    std::size_t size_ = 0, used_ = 0;  ///< In bytes.
    std::vector<Cutout> cutouts_;      ///< Open addressing, at most half full.
    std::size_t cutout_count_ = 0;
    std::mutex mutex_;
};

}  // namespace tierline::cpu
