#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "cpu/picture.hpp"

namespace tierline::cpu {

/// The renderer's copy of an image's revision.
///
/// In a large atlas, each row of a sprite lies on a page of its own, and drawing it mostly waits for memory. So a sheet
/// also has room for cutouts: pictures of single sources, each in one piece. That is 1.5 times the room of the whole,
/// and it is not touched until it is used.
class Sheet {
public:
    /// `serial` must differ for each content that a renderer ever sees, and not be zero.
    void assign(const Bitmap& bitmap, std::uint64_t serial);

    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] const Picture& whole() const { return whole_; }
    /// Null if it would not pay, or the room is used up. `bitmap` is what was assigned. Threads may call it at once.
    /// It allocates nothing.
    [[nodiscard]] const Picture* cutout(const Bitmap& bitmap, PackedRect source);

private:
    struct Cutout {
        PackedRect source;
        const Picture* picture = nullptr;
    };
    struct Free {
        void operator()(std::byte* memory) const { ::operator delete(memory, std::align_val_t{Picture::alignment}); }
    };

    std::uint64_t serial_ = 0;
    Picture whole_;
    std::unique_ptr<std::byte, Free> memory_;
    std::size_t size_ = 0, used_ = 0;  ///< In bytes.
    std::vector<Cutout> cutouts_;      ///< Open addressing, at most half full.
    std::size_t cutout_count_ = 0;
    std::mutex mutex_;
};

/// Keeps a sheet for each living image that the renderer has seen.
class SheetCache {
public:
    /// The sheet of each texture, valid until the next call; null for a texture of the game's own.
    std::span<Sheet* const> update(std::span<const std::shared_ptr<const Texture>> textures);

private:
    struct Entry {
        Sheet sheet;
        std::uint64_t revision = 0;
        std::uint64_t last_update = 0;
    };
    Sheet& sheet_of(const Texture& texture);

    /// An image has several entries only if one list held several of its revisions.
    std::multimap<std::weak_ptr<const void>, Entry, std::owner_less<>> entries_;
    std::vector<Sheet*> current_;
    std::uint64_t updates_ = 0;
    std::uint64_t last_serial_ = 0;
};

}  // namespace tierline::cpu
