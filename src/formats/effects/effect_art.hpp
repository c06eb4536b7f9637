#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include <tierline/formats/sheet.hpp>

#include "formats/document/file_hashes.hpp"
#include "formats/effects/fields.hpp"

namespace tierline::detail {

/// A sheet that effects share through their store. A reload replaces it, and does not change it.
struct SharedSheet {
    Sheet sheet;
    FileHashes files;
};

/// Finds the clips that the parts of one load name.
class EffectArt {
public:
    /// By their paths and options. An effect keeps them, so that later loads find them.
    using Sheets = std::map<std::string, std::shared_ptr<const SharedSheet>>;

    EffectArt(Assets& assets, Load& load, const ReadFile& read) : assets_(assets), load_(load), read_(read) {}

    /// From a part's `sheet` and `clip`. `file_sheet` is the file's own `sheet`, which may be absent.
    [[nodiscard]] Clip clip_of(Fields& part, Node file_sheet);
    /// Fails the load if a value of `sheet` has a mistake, without loading it.
    static void check(Node sheet);
    [[nodiscard]] Sheets take_sheets() { return std::move(sheets_); }

private:
    struct Request;
    [[nodiscard]] const Sheet* open(Node place, const Request& request);

    Assets& assets_;
    Load& load_;
    const ReadFile& read_;
    Sheets sheets_;
};

}  // namespace tierline::detail
