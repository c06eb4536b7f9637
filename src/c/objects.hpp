#pragma once

// What each handle names. An object holds those that it needs, so they can be destroyed in any order.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tierline/cpu_renderer.hpp>
#include <tierline/effect.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/gl_renderer.hpp>

#include "c/handles.hpp"

namespace tierline::c {

struct AssetsObject : Assets {
    ReadFile read = read_file;
};

/// The first base of an object, so that its store goes last.
struct HoldsAssets {
    std::shared_ptr<AssetsObject> store;
};

struct SheetObject : HoldsAssets, Sheet {};
struct FogObject : HoldsAssets, Fog {};
struct EffectObject : HoldsAssets {
    Effect effect;
};

struct SceneNeeds : HoldsAssets {
    std::vector<std::shared_ptr<const Fog>> fogs_of_ghosts{};
};
struct SceneObject : SceneNeeds, Scene {
    SceneObject(const std::shared_ptr<AssetsObject>& its_store, Projection seen)
        : SceneNeeds{{its_store}}, Scene(*its_store, seen) {}
};

struct PlacedMapObject : PlacedMap {
    std::vector<std::string> names{};  ///< Of its layers.
};

struct TileSetObject {
    TileGrid grid;
    TileSet tiles;
};

/// For an object that no callback may use while a call has it.
struct Exclusive {
    bool is_in_use = false;
};
struct ListObject : DrawList, Exclusive {};
struct GlObject : GlRenderer, Exclusive {};
struct PreparerObject;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TIERLINE_KIND(Handle, Type, text)                 \
    template <>                                           \
    struct Kind<Handle> {                                 \
        using Object = Type;                              \
        static constexpr auto name = std::to_array(text); \
    }
// NOLINTEND(bugprone-macro-parentheses)
TIERLINE_KIND(tl_assets, AssetsObject, "asset store");
TIERLINE_KIND(tl_sheet, SheetObject, "sheet");
TIERLINE_KIND(tl_clip, Clip, "clip");
TIERLINE_KIND(tl_font, Font, "font");
TIERLINE_KIND(tl_effect, EffectObject, "effect");
TIERLINE_KIND(tl_map, Map, "map");
TIERLINE_KIND(tl_placed_map, PlacedMapObject, "placed map");
TIERLINE_KIND(tl_tile_set, TileSetObject, "tile set");
TIERLINE_KIND(tl_terrain_set, TerrainSet, "terrain set");
TIERLINE_KIND(tl_shader, Shader, "shader");
TIERLINE_KIND(tl_material, Material, "material");
TIERLINE_KIND(tl_fog, FogObject, "fog");
TIERLINE_KIND(tl_scene, SceneObject, "scene");
TIERLINE_KIND(tl_fixed_step, FixedStep, "fixed step");
TIERLINE_KIND(tl_draw_list, ListObject, "draw list");
TIERLINE_KIND(tl_cpu_renderer, CpuRenderer, "CPU renderer");
TIERLINE_KIND(tl_gl_renderer, GlObject, "OpenGL renderer");
TIERLINE_KIND(tl_frame_preparer, PreparerObject, "frame preparer");
TIERLINE_KIND(tl_canvas, Canvas, "canvas");
TIERLINE_KIND(tl_file, std::optional<std::string>, "file");
#undef TIERLINE_KIND

/// Pins an `Exclusive` object, and marks it as in use.
template <class Handle>
class InUse {
public:
    explicit InUse(Handle handle) : object_(pin(handle)) {
        if (std::exchange(object_->is_in_use, true))
            refuse(Code::busy, "the " + std::string{Kind<Handle>::name.data()} + " is in use by the call around this");
    }
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse() { object_->is_in_use = false; }

    ObjectOf<Handle>& operator*() const { return *object_; }
    ObjectOf<Handle>* operator->() const { return object_.get(); }

private:
    std::shared_ptr<ObjectOf<Handle>> object_;
};
template <class Handle>
InUse<Handle> in_use(Handle handle) {
    return InUse{handle};
}

}  // namespace tierline::c
