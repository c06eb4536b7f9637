#include "cpu/recolored_sources.hpp"

#include <algorithm>
#include <bit>

#include "core/hash.hpp"

namespace tierline::cpu {

namespace {

std::size_t bytes_of(Size size) {
    return Picture::bytes_for(size, size.width + Picture::line_pixels);
}

}  // namespace

void RecoloredSources::begin() {
    // Jobs are left only if the last render threw, and then some copies have no pixels.
    const bool drops_all = !jobs_.empty();
    jobs_.clear();
    spares_.clear();
    ++renders_;
    const std::uint64_t longest_idle = bytes_ > most_bytes ? 1 : idle_renders;
    for (std::size_t index = copies_.size(); index-- > 0;) {
        const Copy& copy = *copies_[index];
        const std::uint64_t idle = renders_ - copy.used;
        if (!drops_all && idle <= longest_idle && (copy.made != copy.used || idle <= trial_renders)) continue;
        spares_.push_back(std::move(copies_[index]));
        bytes_ -= bytes_of(copy.sheet.whole().size());
        index_.erase(copy.key);
        copies_[index] = std::move(copies_.back());
        copies_.pop_back();
        if (index < copies_.size()) index_.set(copies_[index]->key, static_cast<std::uint32_t>(index));
    }
}

RecoloredSources::Copy& RecoloredSources::add_copy(std::uint64_t key, Size size) {
    index_.reserve_more(1);
    const auto spare = std::ranges::find(spares_, size, [](const auto& copy) { return copy->sheet.whole().size(); });
    copies_.push_back(spare != spares_.end() ? std::move(*spare) : std::make_unique<Copy>());
    if (spare != spares_.end()) spares_.erase(spare);
    index_.set(key, static_cast<std::uint32_t>(copies_.size() - 1));
    bytes_ += bytes_of(size);
    Copy& copy = *copies_.back();
    copy.key = key;
    copy.made = renders_;
    return copy;
}

void RecoloredSources::find(std::span<const Quad> quads, const detail::ReadyList<Sheet>& ready,
                            std::uint64_t& last_serial, std::vector<Sheet*>& sheets) {
    sheets.clear();
    if (!detail::ListAccess::has_materials(*ready.list)) return;
    sheets.resize(quads.size());
    for (std::size_t index = 0; index < quads.size(); ++index) {
        const Quad& quad = quads[index];
        const detail::Fill fill = quad.material != 0 ? detail::fill_of(quad, *ready.list) : detail::Fill::nothing;
        if (fill != detail::Fill::bitmap && fill != detail::Fill::target) continue;
        const detail::Recoloring recoloring = detail::Recoloring::of(quad, *ready.list);
        if (!recoloring) continue;

        const Sheet& original = *ready.copies[quad.texture];
        std::uint64_t key = recoloring.hash;
        for (const auto word : {original.serial(), original.patches(), std::bit_cast<std::uint64_t>(quad.source)})
            key = detail::hash_with(key, word);
        const std::uint32_t known = index_.find(key);
        const Size size{quad.source.width(), quad.source.height()};
        if (known == detail::no_index) jobs_.push_back({nullptr, &original.whole(), quad.source, recoloring});
        Copy& copy = known != detail::no_index ? *copies_[known] : add_copy(key, size);
        if (known == detail::no_index) jobs_.back().to = &copy.sheet.start_drawing(size, ++last_serial);
        copy.used = renders_;
        sheets[index] = &copy.sheet;
    }
}

}  // namespace tierline::cpu
