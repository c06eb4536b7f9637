#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>

#include "core/index_map.hpp"
#include "core/shelf_packer.hpp"

namespace tierline::detail {

/// Keeps copies of frames, and packs them into shared pages. It keeps no original alive.
///
/// A new copy lies in a temporary page until the next `begin`, since an edit of a page that a list holds copies the
/// page. A place in a page is written only once: a page whose copies have mostly gone is dropped with the rest of them.
class CopyStore {
public:
    /// Past this, `begin` drops all copies but those that the last `recent_draws` used.
    static constexpr std::size_t most_bytes = std::size_t{64} << 20U;
    /// These count calls of `begin`. A sweep drops the copies of dead images, and those that are idle.
    static constexpr std::uint64_t recent_draws = 16, draws_a_sweep = 64, idle_draws = 4096;
    /// A copy with a side of over half this stays an image of its own.
    static constexpr int page_side = 512;

    struct Copy {
        Image image;
        PackedRect source;
        bool has_opaque_body = true;  ///< Of the frame, if the copy is a `Stencil::ring`.
    };
    struct Key {
        const void* identity = nullptr;
        PackedRect source;
        std::uint64_t kind = 0;
        friend bool operator==(const Key&, const Key&) = default;
    };

    void begin(Assets& assets) {
        assets_ = &assets;
        temporary_ = {};
        if (!entries_.empty()) tidy();
    }

    /// Null if there is none, or if those pixels have been edited. A result is valid until the next `keep` or `begin`.
    [[nodiscard]] const Copy* find(const Texture& texture, PackedRect source, std::uint64_t kind) {
        const Key key{texture.identity.get(), source, kind};
        const std::uint32_t index = index_.find(hash_of_key(key));
        if (index == no_index) return nullptr;
        Entry& entry = entries_[index];
        if (entry.key != key || (entry.revision != texture.revision && !is_unchanged(entry, texture))) return nullptr;
        entry.revision = texture.revision;
        entry.used = draws_;
        return &entry.copy;
    }
    /// It replaces the copy of any other revision. The pixels must be within the limits of an image.
    Copy& keep(const Texture& texture, PackedRect source, std::uint64_t kind, Bitmap pixels);

    /// The pixels of all pages and of the copies outside them.
    [[nodiscard]] TIERLINE_API std::size_t bytes() const;

private:
    struct Entry {
        Key key;
        std::uint64_t revision = 0, used = 0;
        Copy copy;
        std::weak_ptr<const void> original;  ///< It also stops another image from taking the key's address.
        std::uint64_t packs_at = 0;          ///< The draw from which it is due to move into a page, or `never`.
    };
    struct Page {
        Image image;
        ShelfPacker packer{};
        std::size_t placed = 0, alive = 0;  ///< In pixels.
    };
    static constexpr std::uint64_t never = UINT64_MAX;

    static std::uint64_t hash_of_key(const Key& key) {
        const std::uint64_t mixed = (std::bit_cast<std::uintptr_t>(key.identity) + key.kind * 0xD6E8FEB86659FD93U);
        return std::rotl(mixed * 0x9E3779B97F4A7C15U, 29) ^ std::bit_cast<std::uint64_t>(key.source);
    }
    [[nodiscard]] TIERLINE_API bool is_unchanged(const Entry& entry, const Texture& texture) const;
    [[nodiscard]] Copy add_temporary(Bitmap pixels);
    [[nodiscard]] Page* page_of(const Entry& entry);
    /// Takes an entry's pixels off the counts.
    void release(const Entry& entry);
    template <class Test>
    void drop_if(const Test& test);
    TIERLINE_API void tidy();
    void sweep(std::uint64_t longest_idle);
    void pack();
    /// Moves the copies that are due and that fit. Returns whether any is left.
    bool pack_into(Page& page);

    Assets* assets_ = nullptr;
    std::vector<Entry> entries_;
    IndexMap index_;
    std::vector<Page> pages_;  ///< Only the last takes new copies.
    Page temporary_;           ///< Only this draw's list has seen it, so it is written in place.
    std::size_t loose_pixels_ = 0;
    std::uint64_t draws_ = 0, next_packing_ = never;
};

}  // namespace tierline::detail
