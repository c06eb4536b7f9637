#include "formats/fonts/outline_typeface.hpp"

#include <algorithm>
#include <utility>

#include "core/utf8.hpp"
#include "formats/fonts/font_readers.hpp"

namespace tierline::detail {
namespace {

std::set<char32_t> wanted_characters(std::string_view more) {
    std::set<char32_t> characters{replacement_character};
    for (char32_t character = U' '; character <= U'\u00FF'; ++character) characters.insert(character);
    while (!more.empty()) characters.insert(take_character(more));
    std::erase_if(characters, [](char32_t c) { return c < U' ' || (c >= U'\u007F' && c < U'\u00A0'); });
    return characters;
}

}  // namespace

OutlineTypeface::OutlineTypeface(Assets& assets, OutlineFaces faces)
    : Typeface(faces[0]->metrics()), faces_(std::move(faces)), pages_(assets, faces_[0]->pixel_height()) {}

Result<void> OutlineTypeface::prepare(const std::set<char32_t>& characters, std::size_t& failed) {
    std::vector<std::vector<char32_t>> by_face(faces_.size() + 1);
    for (const char32_t character : characters) by_face[face_with(character)].push_back(character);
    for (failed = 0; failed < faces_.size(); ++failed) {
        OutlineFace& face = *faces_[failed];
        if (face.face()->charmap == nullptr)
            return Error{Code::unsupported, "the font has no table of Unicode characters"};
        for (const char32_t character : by_face[failed]) {
            if (Result<void> made = face.make_glyph(face.index_of(character), character, pages_); !made) return made;
        }
        for (const unsigned index : glyphs_made_of(failed, by_face[failed]))
            static_cast<void>(face.glyph(index, 0, pages_));
    }
    pages_.close_page();
    return {};
}

void OutlineTypeface::lay_out(GlyphSink& placed, std::string_view text, float align, float width) {
    const std::scoped_lock lock{mutex_};
    Typeface::lay_out(placed, text, align, width);
}

std::size_t OutlineTypeface::face_with(char32_t character) const {
    const auto found = std::ranges::find_if(faces_, [=](const auto& face) { return face->index_of(character) != 0; });
    return static_cast<std::size_t>(found - faces_.begin());
}

const Glyph* OutlineTypeface::own_glyph(char32_t character) {
    const std::size_t face = is_invisible(character) ? faces_.size() : face_with(character);
    return face < faces_.size() ? &glyph_at(face, faces_[face]->index_of(character), character) : nullptr;
}

float OutlineTypeface::kerning_between(char32_t left, char32_t right) {
    const std::size_t face = face_with(left);
    if (face == faces_.size() || face != face_with(right)) return 0;
    return faces_[face]->kerning_between(faces_[face]->index_of(left), faces_[face]->index_of(right));
}

std::vector<unsigned> OutlineTypeface::glyphs_made_of(std::size_t /*face*/,
                                                      const std::vector<char32_t>& /*characters*/) {
    return {};
}

Result<Font> read_outline_font(Assets& assets, Load& load, const std::string& path, std::string bytes,
                               const FontOptions& options) {
    if (const Result<void> fits = Allowance{16, "fallback fonts"}.spend(std::ssize(options.fallbacks)); !fits)
        return located(path, fits.error());
    OutlineFaces faces;
    const auto path_of = [&](std::size_t face) { return face == 0 ? path : options.fallbacks[face - 1]; };
    while (faces.size() <= options.fallbacks.size()) {
        Result<std::string> file = faces.empty() ? std::exchange(bytes, {}) : load.read(path_of(faces.size()));
        if (!file) return file.error();
        Result<std::unique_ptr<OutlineFace>> face =
            OutlineFace::open(*std::move(file), options, faces.empty() ? nullptr : faces[0].get());
        if (!face) return located(path_of(faces.size()), face.error());
        faces.push_back(*std::move(face));
    }
    if (!options.face.empty() && std::ranges::none_of(faces, &OutlineFace::is_named)) {
        std::vector<std::string> names;
        for (const auto& face : faces) names.insert(names.end(), face->names().begin(), face->names().end());
        return Error{Code::not_found,
                     path + ": there is no face " + quote(options.face) + "; there are " + some_names(names)};
    }
#ifdef TIERLINE_WITH_HARFBUZZ
    const auto typeface = make_shaping_typeface(assets, std::move(faces), options.language);
#else
    if (!options.language.empty())
        return located(path, needs_option("a font in the forms of a language", "TIERLINE_HARFBUZZ"));
    const auto typeface = std::make_shared<OutlineTypeface>(assets, std::move(faces));
#endif
    std::size_t failed = 0;
    if (const Result<void> prepared = typeface->prepare(wanted_characters(options.characters), failed); !prepared)
        return located(path_of(failed), prepared.error());
    return Typeface::font_of(typeface);
}

}  // namespace tierline::detail
