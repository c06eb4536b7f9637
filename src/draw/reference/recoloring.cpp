#include "draw/reference/recoloring.hpp"

#include <array>
#include <bit>

#include "core/hash.hpp"
#include "draw/list/list_access.hpp"

namespace tierline::detail {

Recoloring Recoloring::of(std::uint32_t material, const Texture* texture, const DrawList& list) {
    const ListedMaterial* listed =
        use_of(material) == MaterialUse::art ? ListAccess::material(list, material) : nullptr;
    Recoloring recoloring;
    if (listed == nullptr) return recoloring;
    if (listed->palette != no_index && texture != nullptr && !texture->entries.empty()) {
        recoloring = {texture->entries.data(),
                      list.textures()[listed->palette]->bitmap.pixels(),
                      listed->first,
                      listed->shift,
                      nullptr,
                      listed->palette_hash,
                      listed->palette_hash,
                      listed->alpha_hash};
    }
    if (!listed->matrix.is_identity()) {
        recoloring.matrix = &listed->matrix;
        for (const auto word : std::bit_cast<std::array<std::uint64_t, 3>>(listed->matrix))
            recoloring.hash = hash_with(recoloring.hash + 1, word);
    }
    return recoloring;
}

Bitmap Recoloring::apply(const Bitmap& image, PackedRect source) const {
    Bitmap copy{{source.width(), source.height()}};
    Color* next = copy.pixels().data();
    for (int y = source.top; y < source.bottom; ++y) {
        for (int x = source.left; x < source.right; ++x)
            *next++ = apply(image.at(x, y), std::ptrdiff_t{y} * image.size().width + x);
    }
    return copy;
}

}  // namespace tierline::detail
