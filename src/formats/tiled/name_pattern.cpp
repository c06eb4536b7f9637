#include "formats/tiled/name_pattern.hpp"

#include <cstdint>
#include <string>

#ifdef TIERLINE_WITH_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#endif

#include "formats/document/load.hpp"

namespace tierline::detail {

#ifdef TIERLINE_WITH_PCRE2
namespace {

constexpr std::int64_t max_pattern_bytes = 255;
constexpr std::uint32_t max_pattern_steps = 100'000;

PCRE2_SPTR units_of(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string pcre_message(int code) {
    std::array<char, 256> text{};
    pcre2_get_error_message(code, reinterpret_cast<PCRE2_UCHAR*>(text.data()), text.size());
    return text.data();
}

}  // namespace

struct NamePattern::Compiled {
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    Owned<pcre2_code> code{nullptr, pcre2_code_free};
    Owned<pcre2_match_data> found{pcre2_match_data_create(3, nullptr), pcre2_match_data_free};
    Owned<pcre2_match_context> limits{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

Result<NamePattern> NamePattern::compile(std::string_view expression) {
    if (Result<void> fits = Allowance{max_pattern_bytes, "bytes of a pattern"}.spend(std::ssize(expression)); !fits)
        return fits.error();
    NamePattern pattern;
    pattern.compiled_ = std::make_shared<Compiled>();
    auto& [code, found, limits] = *pattern.compiled_;
    if (!found || !limits) return Error{Code::limit, "there is no memory for the pattern"};
    int error = 0;
    PCRE2_SIZE offset = 0;
    code.reset(pcre2_compile(units_of(expression), expression.size(), PCRE2_UTF, &error, &offset, nullptr));
    if (!code) {
        return Error{Code::bad_data,
                     "the pattern is bad at its byte " + std::to_string(offset) + ": " + pcre_message(error)};
    }
    std::uint32_t captures = 0;
    pcre2_pattern_info(code.get(), PCRE2_INFO_CAPTURECOUNT, &captures);
    if (captures != 2) return Error{Code::bad_data, "the pattern needs two captures, for x and y"};
    pcre2_set_match_limit(limits.get(), max_pattern_steps);
    return pattern;
}

Result<std::optional<NamePattern::Captures>> NamePattern::match(std::string_view name) const {
    const auto& [code, found, limits] = *compiled_;
    const int count = pcre2_match(code.get(), units_of(name), name.size(), 0, 0, found.get(), limits.get());
    const bool is_not_utf8 = count <= PCRE2_ERROR_UTF8_ERR1 && count >= PCRE2_ERROR_UTF8_ERR21;
    if (count == PCRE2_ERROR_NOMATCH || is_not_utf8) return std::optional<Captures>{};
    if (count < 0) return Error{Code::limit, "the pattern fails on " + quote(name) + ": " + pcre_message(count)};
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(found.get());
    const auto capture = [&](std::size_t group) {
        const bool is_set = group < static_cast<std::size_t>(count) && ends[2 * group] != PCRE2_UNSET;
        return is_set ? name.substr(ends[2 * group], ends[2 * group + 1] - ends[2 * group]) : std::string_view{};
    };
    return std::optional{Captures{capture(1), capture(2)}};
}
#else
Result<NamePattern> NamePattern::compile(std::string_view /*expression*/) {
    return needs_option("a Tiled world with patterns", "TIERLINE_PCRE2");
}

Result<std::optional<NamePattern::Captures>> NamePattern::match(std::string_view name) const {
    return compile(name).error();
}
#endif

}  // namespace tierline::detail
