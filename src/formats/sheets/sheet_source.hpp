#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "draw/assets/art_source.hpp"
#include "formats/document/file_hashes.hpp"
#include "formats/sheets/sheet_builder.hpp"

namespace tierline::detail {

/// How a sheet was loaded, and what it now holds. Sheets own it; their clips and images only know of it.
class SheetSource final : public ArtSource, public std::enable_shared_from_this<SheetSource> {
public:
    /// Fills the builder. Its error need not name the sheet's path.
    using Reader = std::function<Result<void>(SheetBuilder&)>;
    using Finder = std::function<Result<Clip>(const Sheet&)>;

    /// `path` is empty for a sheet of loose images.
    static Result<Sheet> load(Assets& assets, std::string path, SheetOptions options, Reader reader);
    /// Returns whether a file had changed.
    Result<bool> reload(Assets& assets, Sheet& sheet);

    /// A copy of a clip that `find` makes again from the sheet after each reload.
    [[nodiscard]] Clip following(const Clip& clip, Finder find);
    [[nodiscard]] Frame current(const Frame& frame) const override;

private:
    /// What a part of an image from before a reload showed.
    struct OldPicture {
        std::string name;
        Frame SheetFrame::* part = nullptr;
        IntRect source;
        Vec2 pivot;
    };
    struct OldImage {
        std::weak_ptr<const void> identity;
        std::map<std::pair<int, int>, OldPicture> pictures;  ///< By the rows and columns of their corners.

        /// The picture that an area is, or lies in; or null.
        [[nodiscard]] const OldPicture* around(IntRect area) const;
    };

    /// Makes it the current sheet. After an error, nothing has changed.
    Result<void> read(Assets& assets);
    /// Refuses new art that may be the start of a file that is still being written.
    Result<void> check_whole(const SheetBuilder& builder, const FileHashes& files);
    void remember_pictures();
    void adopt(Sheet sheet);
    [[nodiscard]] Sheet shared_sheet();

    std::string path_;
    SheetOptions options_;
    Reader reader_;
    FileHashes files_;
    FileHashes doubted_files_;  ///< What `check_whole` last refused.
    std::string open_ended_text_;
    Sheet sheet_;                                                   ///< Without its source.
    std::map<const void*, OldImage> old_images_;                    ///< By their identities.
    std::map<std::string_view, const SheetFrame*> frames_by_name_;  ///< Empty until the first reload.
};

}  // namespace tierline::detail
