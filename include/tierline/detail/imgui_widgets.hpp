#pragma once

// Every call that the inspector makes to Dear ImGui. It is compiled in the game's build, for the game's version.

#include <cfloat>

#ifndef IMGUI_VERSION
#include <imgui.h>
#endif

#include <tierline/detail/inspector_panel.hpp>

namespace tierline::detail {

class ImGuiWidgets final : public Widgets {
public:
    ImGuiWidgets(bool& open, std::optional<Pixel> pointer) : open_(open), pointer_(pointer) {}

    void window(const char* label, const Content& content) override {
        ImGui::SetNextWindowSize({ems(36), ems(40)}, ImGuiCond_FirstUseEver);
        if (ImGui::Begin(label, &open_)) content();
        ImGui::End();
    }
    void tab_bar(const Content& tabs) override {
        if (!ImGui::BeginTabBar("tabs")) return;
        tabs();
        ImGui::EndTabBar();
    }
    void tab(const char* label, int lines_below, const Content& content) override {
        if (!ImGui::BeginTabItem(label)) return;
        const float below = ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(lines_below);
        if (ImGui::BeginChild("page", {0, -below})) content();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    void same_line() override { ImGui::SameLine(); }
    void separator() override { ImGui::Separator(); }

    void text(std::string_view text) override {
        ImGui::PushTextWrapPos();
        line(text);
        ImGui::PopTextWrapPos();
    }
    void note(std::string_view words) override {
        const ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_Text);
        ImGui::PushStyleColor(ImGuiCol_Text, {color.x, color.y, color.z, color.w * 0.7F});
        text(words);
        ImGui::PopStyleColor();
    }
    void swatch(Color color, std::string_view text) override {
        ImGui::Dummy({ems(1), ems(1)});
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  IM_COL32(color.r, color.g, color.b, color.a));
        ImGui::SameLine();
        line(text);
    }
    void plot(std::span<const float> values, std::size_t oldest) override {
        ImGui::PushID(values.data());
        ImGui::PlotLines("##plot", values.data(), static_cast<int>(values.size()), static_cast<int>(oldest), nullptr, 0,
                         FLT_MAX, {ImGui::GetContentRegionAvail().x, ems(2.5F)});
        ImGui::PopID();
    }

    bool button(const char* label) override { return ImGui::Button(label); }
    bool choice(std::uint32_t key, std::string_view text, bool selected) override {
        ImGui::PushID(static_cast<int>(key));
        const bool chosen = ImGui::Selectable("##choice", selected);
        ImGui::PopID();
        ImGui::SameLine(0, 0);
        line(text);
        return chosen;
    }
    void checkbox(const char* label, bool& value) override { ImGui::Checkbox(label, &value); }
    void slider(const char* label, int& value, int most) override {
        ImGui::SliderInt(label, &value, 0, most, "%d", ImGuiSliderFlags_AlwaysClamp);
    }
    void text_field(const char* label, std::span<char> buffer) override {
        ImGui::InputText(label, buffer.data(), buffer.size());
    }

    ListInput list(const RowList& rows) override {
        ListInput input;
        constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                                          ImGuiTableFlags_NoSavedSettings;
        if (!ImGui::BeginTable("rows", 3, flags)) return input;
        ImGui::TableSetupScrollFreeze(0, 1);
        ImGui::TableSetupColumn(rows.headings[0], ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn(rows.headings[1], ImGuiTableColumnFlags_WidthFixed, ems(6));
        ImGui::TableSetupColumn(rows.headings[2], ImGuiTableColumnFlags_WidthFixed, ems(7));
        ImGui::TableHeadersRow();

        const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
        if (rows.scroll_to) {
            ImGui::SetScrollY(height * static_cast<float>(*rows.scroll_to) - ImGui::GetWindowHeight() / 2);
        }
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.count), height);
        while (clipper.Step()) {
            for (int at = clipper.DisplayStart; at < clipper.DisplayEnd; ++at) {
                const auto index = static_cast<std::size_t>(at);
                list_row(rows.row(index), index, input);
            }
        }
        ImGui::EndTable();
        return input;
    }

    std::optional<Pixel> take_click() override {
#if IMGUI_VERSION_NUM >= 18800
        ImGui::SetNextFrameWantCaptureMouse(true);
#else
        ImGui::CaptureMouseFromApp();
#endif
        const bool on_imgui = ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow) || ImGui::IsAnyItemHovered();
        if (on_imgui || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return std::nullopt;
        const ImVec2 mouse = ImGui::GetMousePos();
        const ImVec2 corner = ImGui::GetMainViewport()->Pos;
        const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
        return pointer_.value_or(Pixel{(mouse.x - corner.x) * scale.x, (mouse.y - corner.y) * scale.y});
    }

private:
    static float ems(float count) { return count * ImGui::GetFontSize(); }
    static void line(std::string_view text) { ImGui::TextUnformatted(text.data(), text.data() + text.size()); }

    static void list_row(const ListRow& row, std::size_t index, ListInput& input) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        if (row.selected) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ems(static_cast<float>(row.depth)));
        ImGuiTreeNodeFlags flags =
            ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth;
        if (row.branch == ListRow::Branch::leaf) flags |= ImGuiTreeNodeFlags_Leaf;

        ImGui::PushID(static_cast<int>(row.key));
        ImGui::SetNextItemOpen(row.branch == ListRow::Branch::open);
        ImGui::TreeNodeEx("##row", flags);
        ImGui::PopID();
        // On the press, since a live list may have moved by the release.
        if (ImGui::IsItemToggledOpen()) {
            input.toggled = index;
        } else if (ImGui::IsItemActivated()) {
            input.chosen = index;
        }
        ImGui::SameLine();
        line(row.cells[0]);
        for (const std::string& cell : std::span{row.cells}.subspan(1)) {
            ImGui::TableNextColumn();
            line(cell);
        }
    }

    bool& open_;
    std::optional<Pixel> pointer_;
};

}  // namespace tierline::detail
