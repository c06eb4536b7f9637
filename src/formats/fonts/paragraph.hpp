#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>

#include "draw/assets/line_breaks.hpp"

namespace tierline::detail {

/// A paragraph as Unicode's rules see it: which way each part runs, and where lines may break.
class Paragraph {
public:
    /// Characters, by their places in the paragraph.
    struct Run {
        std::size_t first = 0, end = 0;
        bool right_to_left = false;
    };

    explicit Paragraph(std::string language) : language_(std::move(language)) {}

    /// The text must outlive the calls below. Its first letter decides its direction.
    void set(std::string_view text);
    [[nodiscard]] std::span<const char32_t> characters() const { return characters_; }
    /// In bytes.
    [[nodiscard]] std::size_t offset_of(std::size_t character) const { return byte_starts_[character]; }
    [[nodiscard]] const char* address_of(std::size_t character) const { return &text_[offset_of(character)]; }
    [[nodiscard]] std::vector<TextBreak> find_breaks();
    /// The runs of a line, which is a part of that text, from left to right. Valid until the next call.
    [[nodiscard]] std::span<const Run> runs_of(std::string_view line);

private:
    using Bidi = std::unique_ptr<UBiDi, decltype(&ubidi_close)>;
    using Breaker = std::unique_ptr<UBreakIterator, decltype(&ubrk_close)>;

    [[nodiscard]] UBreakIterator* started(Breaker& breaker, UBreakIteratorType type);

    std::string language_;
    std::string_view text_;
    std::vector<char32_t> characters_;
    std::u16string units_;
    /// Where each character starts, and then the end.
    std::vector<std::size_t> byte_starts_, unit_starts_;
    Bidi directions_{ubidi_open(), ubidi_close}, line_directions_{ubidi_open(), ubidi_close};
    Breaker words_{nullptr, ubrk_close}, clusters_{nullptr, ubrk_close};
    std::vector<Run> runs_;
};

}  // namespace tierline::detail
