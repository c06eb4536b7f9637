#include "support.hpp"

namespace formats_test {
namespace {

class Starling : public Files {
protected:
    Result<Sheet> edited(std::string_view from, std::string_view to) {
        files["sheets/edited"] = replaced(bytes_of("sheets/starling.xml"), from, to);
        return sheet_at("sheets/edited");
    }
};

TEST_F(Starling, FramesAreTrimmedAndTurnedAndNumberedOnesMakeClips) {
    const Sheet sheet = must(sheet_at("sheets/starling.xml"));
    ASSERT_EQ(sheet.clips.size(), 2U);
    EXPECT_EQ(frames_of(must(sheet.clip("walk"))), "EFGH MOJLIK");
    EXPECT_EQ(frames_of(must(sheet.clip("fly"))), "A B");
    EXPECT_EQ(must(sheet.frame("walk0009")).pivot, (Vec2{2, 3.5F}));
    EXPECT_EQ(must(sheet.frame("walk0010")).pivot, (Vec2{3, 5.5F})) << "the first frame's pivot serves the others";
    EXPECT_EQ(must(sheet.frame("旗")).pivot, (Vec2{0.5F, 0.5F}));
    EXPECT_EQ(sheet.warnings, Rows{});
}

TEST_F(Starling, AFileFromWindowsIsTheSame) {
    const std::string text =
        replaced(replaced(bytes_of("sheets/starling.xml"), "\n", "\r\n"), "../images/", "..\\images\\");
    std::string wide = "\xFF\xFE";
    for (const char byte : replaced(replaced(text, "旗", "flag"), "UTF-8", "UTF-16")) wide += {byte, '\0'};
    for (const std::string& saved : {"\xEF\xBB\xBF" + text, wide}) {
        files["sheets/saved"] = saved;
        EXPECT_EQ(frames_of(must(must(sheet_at("sheets/saved")).clip("walk"))), "EFGH MOJLIK");
    }
}

TEST_F(Starling, ABadFileNamesTheLine) {
    EXPECT_TRUE(is_error(edited("x=\"7\"", "x=\"8\"").error(), Code::bad_data, {"edited:8:", "旗", "outside"}));
    EXPECT_TRUE(is_error(edited("width=\"3\"", "").error(), Code::bad_data, {"edited:5:", "width"}));
    EXPECT_TRUE(is_error(edited("SubTexture", "sprite").error(), Code::bad_data, {"edited:2:", "Starling"}));
    EXPECT_TRUE(is_error(map_at("sheets/starling.xml").error(), Code::wrong_type, {"sprite sheet"}));
    expect_cuts_refused("sheets/starling.xml", [&]() -> Result<bool> {
        const Result<Sheet> sheet = sheet_at("sheets/starling.xml");
        return sheet ? Result<bool>{sheet->frames.size() == 5} : sheet.error();
    });
}

}  // namespace
}  // namespace formats_test
