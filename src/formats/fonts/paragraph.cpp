#include "formats/fonts/paragraph.hpp"

#include <algorithm>
#include <cstdint>

#include <unicode/utf16.h>

#include "core/utf8.hpp"

namespace tierline::detail {
namespace {

std::size_t place_among(const std::vector<std::size_t>& starts, std::ptrdiff_t offset) {
    return static_cast<std::size_t>(std::ranges::lower_bound(starts, static_cast<std::size_t>(offset)) -
                                    starts.begin());
}

}  // namespace

void Paragraph::set(std::string_view text) {
    text_ = text;
    characters_.clear();
    units_.clear();
    byte_starts_.assign(1, 0);
    unit_starts_.assign(1, 0);
    for (std::string_view rest = text; !rest.empty();) {
        const char32_t character = characters_.emplace_back(take_character(rest));
        // To ICU these would end the paragraph.
        const bool separates = character >= 0x1C && character <= 0x1E;
        if (U_IS_BMP(character)) {
            units_ += separates ? u'\u200B' : static_cast<char16_t>(character);
        } else {
            units_ += {U16_LEAD(character), U16_TRAIL(character)};
        }
        byte_starts_.push_back(text.size() - rest.size());
        unit_starts_.push_back(units_.size());
    }
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(directions_.get(), units_.data(), static_cast<std::int32_t>(units_.size()), UBIDI_DEFAULT_LTR,
                  nullptr, &status);
}

UBreakIterator* Paragraph::started(Breaker& breaker, UBreakIteratorType type) {
    UErrorCode status = U_ZERO_ERROR;
    if (!breaker) breaker.reset(ubrk_open(type, language_.c_str(), nullptr, 0, &status));
    if (breaker) ubrk_setText(breaker.get(), units_.data(), static_cast<std::int32_t>(units_.size()), &status);
    return breaker.get();
}

std::vector<TextBreak> Paragraph::find_breaks() {
    UBreakIterator* words = started(words_, UBRK_LINE);
    UBreakIterator* clusters = started(clusters_, UBRK_CHARACTER);
    // A game may ship ICU without its rules for breaks.
    if (words == nullptr || clusters == nullptr) return find_simple_breaks(text_);
    std::vector<TextBreak> breaks;
    breaks.reserve(characters_.size());
    std::int32_t word_end = 0;
    std::size_t character = 0;
    for (std::int32_t end = ubrk_next(clusters); end != UBRK_DONE; end = ubrk_next(clusters)) {
        while (word_end != UBRK_DONE && word_end < end) word_end = ubrk_next(words);
        while (unit_starts_[character] < static_cast<std::size_t>(end)) ++character;
        breaks.push_back({byte_starts_[character], word_end == end});
    }
    return breaks;
}

std::span<const Paragraph::Run> Paragraph::runs_of(std::string_view line) {
    const std::ptrdiff_t start = line.data() - text_.data();
    const auto first = static_cast<std::int32_t>(unit_starts_[place_among(byte_starts_, start)]);
    const auto end = static_cast<std::int32_t>(unit_starts_[place_among(byte_starts_, start + std::ssize(line))]);
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setLine(directions_.get(), first, end, line_directions_.get(), &status);
    runs_.clear();
    const std::int32_t count = ubidi_countRuns(line_directions_.get(), &status);
    for (std::int32_t index = 0; index < count; ++index) {
        std::int32_t offset = 0;
        std::int32_t length = 0;
        const bool right_to_left = ubidi_getVisualRun(line_directions_.get(), index, &offset, &length) == UBIDI_RTL;
        runs_.push_back({place_among(unit_starts_, first + offset), place_among(unit_starts_, first + offset + length),
                         right_to_left});
    }
    return runs_;
}

}  // namespace tierline::detail
