#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>

#include "draw/assets/image_data.hpp"
#include "draw/list/instance_list.hpp"
#include "draw/list/material_table.hpp"

namespace tierline::detail {

/// A quad's `texture` that is neither solid nor in any list.
inline constexpr std::uint32_t no_texture = Quad::solid - 1;

struct ListSprites::Data {
    InstanceList instances;
    MaterialTable materials;
    bool is_being_filled = false;  ///< By a scene's draw, which calls the game. A copy does not take it.
    // What `DrawList::quads` gives. Lists only grow, so it is up to date if it has the list's size.
    std::mutex mutex;
    std::vector<Quad> buffer;
    std::span<const Quad> expanded;
};

struct ListAccess {
    /// A hint: back ends compare the quads themselves, so a wrong one only costs time.
    using Background = DrawList::Background;

    static const Background& background(const DrawList& list) { return list.background_; }
    static void set_background(DrawList& list, const Background& background) { list.background_ = background; }
    static const std::vector<std::uint32_t>& static_quads(const DrawList& list) { return list.static_quads_; }
    static std::vector<std::uint32_t>& static_quads(DrawList& list) { return list.static_quads_; }
    /// At least that of the longest chain of targets that it shows: from 0 to `max_pass_depth`.
    static int depth(const DrawList& list) { return list.depth_; }
    /// Lets a list that is not yet shown take targets of less than this depth, also once it is shown.
    static void set_depth(DrawList& list, int depth) { list.depth_ = std::min(depth, max_pass_depth); }
    /// As `DrawList::use`, for a revision that another list holds.
    [[nodiscard]] TIERLINE_API static std::uint32_t use(DrawList& list, const std::shared_ptr<const Texture>& texture);
    /// Gives an empty list the images and materials of another, with their numbers. It must not `use` more until it is
    /// cleared.
    static void share_textures(DrawList& list, const DrawList& other) {
        list.textures_ = other.textures_;
        list.depth_ = other.depth_;
        if (has_materials(other)) materials(list) = other.sprites_.data->materials;
    }
    /// How many quads it stands for. Markers and hints count in these.
    static std::size_t size(const DrawList& list) {
        return list.quads_.size() + (list.sprites_.data ? list.sprites_.data->instances.quad_count() : 0);
    }
    /// While it is set, neither `clear` nor a target's `redraw` empties the list. Returns the earlier value.
    static bool set_being_filled(DrawList& list, bool on) { return std::exchange(data(list).is_being_filled, on); }
    static bool is_being_filled(const DrawList& list) {
        return list.sprites_.data && list.sprites_.data->is_being_filled;
    }
    static InstanceList& instances(DrawList& list) { return data(list).instances; }
    /// Null if it has never had any.
    static const InstanceList* instances_of(const DrawList& list) {
        return list.sprites_.data ? &list.sprites_.data->instances : nullptr;
    }
    static MaterialTable& materials(DrawList& list) { return data(list).materials; }
    static std::span<const ListedMaterial> materials_of(const DrawList& list) {
        if (!list.sprites_.data) return {};
        return list.sprites_.data->materials.all();
    }
    static bool has_materials(const DrawList& list) { return !materials_of(list).empty(); }
    /// Of a quad. Null if it has none.
    static const ListedMaterial* material(const DrawList& list, std::uint32_t number) {
        return number != 0 && list.sprites_.data ? list.sprites_.data->materials.find(number) : nullptr;
    }
    static bool has_shader(const Quad& quad, const DrawList& list) {
        const ListedMaterial* listed = material(list, quad.material);
        return listed != nullptr && listed->shader;
    }
    /// How a back end reads a list: with its instances turned into quads, in a buffer of the back end's own.
    [[nodiscard]] TIERLINE_API static std::span<const Quad> expand(const DrawList& list, std::vector<Quad>& buffer);
    /// The plain quads, for appending.
    static std::vector<Quad>& quads(DrawList& list) { return list.quads_; }
    static std::span<const Quad> quads(const DrawList& list) { return list.quads_; }

private:
    friend class tierline::DrawList;

    static ListSprites::Data& data(DrawList& list) {
        if (!list.sprites_.data) list.sprites_.data = std::make_unique<ListSprites::Data>();
        return *list.sprites_.data;
    }
    /// Calls `on_kept()` if the list did not hold the revision before. It takes any pointer, since converting one
    /// counts a reference.
    template <class Pointer, class OnKept>
    static std::uint32_t number_of(DrawList& list, const Pointer& texture, const OnKept& on_kept);
    static std::uint32_t stand_in_for(DrawList& list, const Texture& target);
    /// Makes `list` deeper than the list of a target that it shows. Returns false if it cannot be.
    static bool make_room_for(DrawList& list, const DrawList& shown);
};

}  // namespace tierline::detail
