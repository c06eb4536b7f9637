#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <tierline/canvas.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/detail/describe_scene_task.hpp>
#include <tierline/fog.hpp>
#include <tierline/frame_report.hpp>
#include <tierline/sprite.hpp>
#include <tierline/task_owner.hpp>
#include <tierline/view.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// How the tasks of a layer are ordered. Ties go by creation, older first. `Placement::depth` counts in all.
enum class Sort : std::uint8_t {
    by_creation,  ///< The same order as `by_depth`, and faster where few tasks have a depth.
    by_depth,     ///< By `Placement::depth`.
    by_y,         ///< By the projected y of the point on the ground under each task.
    by_box,       ///< By `Placement::box`, as `order_boxes` does. In a top-down scene it is `by_y`.
};

/// A task's part in silhouettes. Shadows and added light have none.
enum class CoverRole : std::uint8_t {
    inherited,  ///< Its parent's, if it sorts with that as one object or that is a Group. Otherwise none.
    none,
    hides,  ///< A building, a tree or a cliff.
    /// A unit. Where something that `hides` is drawn over it, its shape shows in the `Look::team` of its sprite, or of
    /// the nearest ancestor that has one, or else in white.
    shows_through,
};

/// Where a task goes in a Scene.
struct Placement {
    /// None: the parent's, or else the lowest. A child in its parent's layer sorts with it as one object, unless the
    /// parent is a Group.
    Layer layer{};
    /// Its offset from the task that it follows, or else from its parent, or else from the origin; see `in_world`.
    Vec3 at{};
    /// The task whose position, visibility, tint, clock and life this one follows.
    TaskId parent{};
    /// A task to take the position from, instead of the parent. When it ends, this one stays where it is, and then
    /// moves with its parent again.
    TaskId follow{};
    /// See `Tasks::set_sub`.
    std::int16_t sub = 0;
    /// Moves it forward in its layer's order, or back if negative, and not on the screen. In a layer that sorts by y or
    /// by box, it sorts as if it stood this many projected units lower. A child that sorts with its parent uses `sub`.
    float depth = 0;
    /// Its solid shape around its position, for a box layer. Unset: a sprite gets an upright box as wide and tall as
    /// its clip, and any other task a point.
    std::optional<Box> box{};
    Color tint = white;
    /// The least sight that shows it in a view with fog: `visible` for units, `remembered` for buildings.
    /// It is judged at the task's position, or wherever its `box` stands if it has one; for a task with its own `draw`
    /// and no bounds, at each part. A task that fog hides takes its children and followers along.
    Sight needs = Sight::unseen;
    /// How far it moves as the view pans: 1 with the world, 0 not at all. It is in its true place when the view is
    /// centred on the projected origin. It multiplies the parent's. Any but 1 has every draw visit the task.
    Vec2 parallax{1, 1};
    /// The game's own ID, to `find` the task by.
    std::optional<std::uint64_t> id{};
    CoverRole cover = CoverRole::inherited;
    /// It keeps its own colours in the dark, as a flame or a lit window does, and is still covered as usual.
    /// Children that could inherit its `cover` glow too.
    bool glows = false;
    /// It starts as if it had been added this long ago. See `Scene::set_age`.
    Duration age{};
    FamilyLook family_look{};
    /// If false, its ancestors' tints and materials do not reach it, or its own descendants.
    bool takes_tint = true;
    /// If false, one projected unit of its picture is one pixel at any zoom, and no ancestor's `family_look` changes
    /// that picture: for a health bar.
    bool zooms = true;
    /// If false, picking passes through it and its descendants.
    bool pickable = true;
    /// If true, `at` is a point in the world, also with a parent or a target to follow.
    bool in_world = false;
    /// If it starts in its parent's layer, it changes layer with its parent, as a task with no `layer` does.
    bool takes_layer = false;
    /// For all that it draws. None: that of the nearest ancestor whose tint reaches it.
    Material material{};
};

/// What stays as it is when a task gets another parent or target.
enum class Reattach : std::uint8_t {
    keep_place,   ///< In the world.
    keep_offset,  ///< Its `at`, so it jumps.
};

/// Where `Scene::switch_clip` starts.
enum class ClipPhase : std::uint8_t {
    start,
    same,  ///< As far through the new clip as it was through the old one: from a walk to a run.
};

/// The heights of a scene's ground, at the corners of square cells. They are joined evenly, and go on level beyond the
/// edges.
struct GroundHeights {
    Vec2 corner{};  ///< Where the first point is in the world.
    float cell_size = 32;
    Size points{};           ///< Along x and y.
    std::vector<float> z{};  ///< Row after row.
};

/// For `Scene::pose_many`. Each list is empty, or has one value for each sprite; but `clips` is the table that
/// `clip_indices` point into.
struct Poses {
    std::span<const Vec3> places{};
    std::span<const Angle> headings{};
    std::span<const Clip> clips{};
    std::span<const std::uint16_t> clip_indices{};
    std::span<const Color> tints{};
};

class Scene;
namespace detail {
class Composer;
}

/// What a Scene gives to its tasks' updates and scripts.
class Self : public TaskRef {
public:
    Self(Scene& scene, TaskId id);
    [[nodiscard]] Scene& scene() const;
    /// In the world; the origin once the task has ended.
    [[nodiscard]] Vec3 position() const;
    /// For a task that arrives part way through a tick. Views between ticks show what the rest of its update does, and
    /// its finishing, as done this long ago on its clock; at most, as the tick began. No clock reads differently.
    /// Refuses a negative time, and a call from outside the task's own update.
    TIERLINE_API Status date_back(Duration ago) const;  // NOLINT(modernize-use-nodiscard)
};

/// Tasks with places in a world, drawn through views into draw lists. See `Tasks` for their life and time.
///
/// Besides the members of any task, one in a scene may have `bounds` (see `Canvas`) and `Duration lifetime() const`.
/// That is read when it is added: it finishes that long after, without needing an update. One whose `draw` casts a
/// shadow into another layer names that with `Layer shadow_layer() const`, for views that leave its own layer out.
/// One whose state depends on time has `void on_aged(Self self, Duration age)`, which `set_age` calls.
/// A bare `Clip` or `Frame` is shown too, but only a `Sprite` has a look and can change.
///
/// Setters refuse a value that is not finite, and cost O(1) unless they say otherwise.
class TIERLINE_API Scene : public TaskOwner<Scene, Placement, Self> {
public:
    using Self = tierline::Self;
    /// Its `last` has `in_world` set, so `last.at` is in the world.
    using Retirement = RetirementAt<Placement>;

    /// The store must outlive the scene.
    explicit Scene(Assets& assets, Projection projection = Projection::top_down());
    /// Retires what is left as `cleared`. Exceptions from those hooks are dropped.
    ~Scene();

    [[nodiscard]] Assets& assets() const;
    [[nodiscard]] Projection projection() const;

    /// Adds a layer over all the others. Fails past `max_layers`, for a name in use, and during a draw.
    /// A task can only be added once there is a layer, unless it is a Group.
    Layer add_layer(std::string_view name, Sort sort = Sort::by_y);
    /// The layer of that name. Without one, the result is false, and every call refuses it.
    [[nodiscard]] Layer find_layer(std::string_view name) const;
    /// Layers are numbered from 1 to this.
    [[nodiscard]] std::size_t layer_count() const;
    /// Empty for an unknown layer. Valid until the next `add_layer`.
    [[nodiscard]] std::string_view layer_name(Layer layer) const;
    /// As it was given to `add_layer`.
    [[nodiscard]] Sort layer_sort(Layer layer) const;

    /// Appends what a view shows to `list`, far to near. It changes nothing in the scene.
    /// Refuses a nested call, and a view with an unknown layer, a number that is not finite or a zoom of 0 or less.
    /// It returns `limit` if it had to leave something out, and has then drawn the rest.
    /// Cost: the tasks in and near the view, and a quick scan of the positions of those that have lately moved.
    /// A task is culled as one with the descendants that sort with it.
    Status draw(const View& view, DrawList& list) const;  // NOLINT(modernize-use-nodiscard)

    /// Appends what `paint(canvas)` draws, in that order and clipped to `area`: for a score, a menu or a cursor.
    /// The canvas's coordinates are the target's pixels, and its clock is the scene's. Refuses a nested call.
    template <class Paint>
    Status draw_overlay(IntRect area, DrawList& list, const Paint& paint) const {  // NOLINT(modernize-use-nodiscard)
        return draw_overlay_erased(area, list, std::cref(paint));
    }

    /// Gives the ground hills; with no points, it is flat again. Shadows, decals, scars, shapes on the ground and the
    /// fog's shade then lie on them. Tasks stay where they are, and the game draws the hills itself. Refuses a value
    /// that is not finite, a wrong count, and more than 4097 points a side. Cost: O(tasks).
    Status set_heights(GroundHeights heights);
    /// Of the ground. Cost: O(1).
    [[nodiscard]] float height_at(Vec2 point) const;

    /// The nearest world point, `z` above the ground, that a view shows at a pixel: where the mouse is on the ground.
    [[nodiscard]] Vec3 to_world(const View& view, Pixel at, float z = 0) const;
    /// Where a view shows a world point.
    [[nodiscard]] Pixel to_pixel(const View& view, Vec3 point) const;

    /// Where a live task is now. Its `at` is as `move` takes it. Given to `add`, it places another task in the same
    /// way.
    [[nodiscard]] std::optional<Placement> placement(TaskId task) const;
    /// Where a live task is in the world.
    [[nodiscard]] std::optional<Vec3> position(TaskId task) const;

    /// Where a view shows a task in the world, which may be between two ticks: for a camera to follow. Nothing if it
    /// had ended by then. Cost: O(ancestors).
    [[nodiscard]] std::optional<Vec3> position(TaskId task, const View& view) const;

    /// Where a sprite now shows a `FramePoint`, such as its muzzle: at the sprite's own depth, and as high as it looks.
    /// Nothing if its frame has none of that name. Cost: O(the frame's points).
    [[nodiscard]] std::optional<Vec3> position_of_point(TaskId sprite, std::string_view name) const;

    /// Gives a task another parent, or none, and so that one's layer, tint, clock, life and so on. Its clip, age and
    /// scripts go on from where they were. Refuses a cycle, counting followed tasks (`invalid`), and nesting past
    /// `max_nesting` (`limit`). Cost: O(descendants and followers).
    Status set_parent(TaskId task, TaskId parent, Reattach keep = Reattach::keep_place);
    /// The same for the task that it follows.
    Status set_follow(TaskId task, TaskId target, Reattach keep = Reattach::keep_place);
    /// Mirrors, turns or scales a task with its descendants. A child's `at` is then measured as the family is turned,
    /// and `position` tells where that is. Boxes do not change. Cost: O(descendants).
    Status set_family_look(TaskId task, const FamilyLook& look);

    /// Makes it as if the task had been added this long ago. Its clip, lifetime, flight, particles and scripts all move
    /// by the difference to its `age`, but not to before their start. Its children have ages of their own.
    /// Scripts catch up, and a task past its end retires, in `run_due` or the next update.
    Status set_age(TaskId task, Duration age);
    using Tasks::set_age;
    /// How long ago it was added, by its clock; zero for a stale one.
    [[nodiscard]] Duration age(TaskId task) const;
    /// The task finishes after this time, in place of its `lifetime` until the next `set_age`; at `Duration::max()`,
    /// never. A stock task still fades as its own style says.
    Status finish_in(TaskId task, Duration time);

    /// Sets a task's `at`. Views show it on its way there during the tick, which runs from the end of one update to
    /// the end of the next; from a script, it arrives at that step's time. Cost: O(1) for a unit with a few
    /// children; besides that, the tasks that follow it and the members of a Group.
    Status move(TaskId task, Vec3 at);
    /// As `move(tasks[i], places[i])` for each i in turn, but faster. It skips the tasks that have ended.
    /// Refuses all if the counts differ, or a place is not finite.
    Status move_many(std::span<const TaskId> tasks, std::span<const Vec3> places);
    /// As `move`, but no view shows it on the way.
    Status teleport(TaskId task, Vec3 at);
    /// Moves a task to another layer, along with the descendants that have no layer of their own.
    /// Cost: O(descendants).
    Status set_layer(TaskId task, Layer layer);
    /// Cost: O(descendants).
    Status set_tint(TaskId task, Color tint);
    /// See `Placement::material`. Cost: O(descendants).
    Status set_material(TaskId task, const Material& material);
    /// Cost: O(descendants).
    Status set_cover(TaskId task, CoverRole cover);
    /// Cost: O(descendants).
    Status set_glows(TaskId task, bool glows);
    /// Cost: O(descendants).
    Status set_needs(TaskId task, Sight needs);
    /// See `Placement::pickable`.
    Status set_pickable(TaskId task, bool pickable);
    /// See `Placement`. Cost: O(descendants).
    Status set_parallax(TaskId task, Vec2 parallax);
    /// See `Placement`. Cost: O(descendants).
    Status set_zooms(TaskId task, bool zooms);
    /// See `Placement`. Cost: O(descendants).
    Status set_takes_tint(TaskId task, bool takes_tint);
    /// Refuses a box whose min is past its max.
    Status set_box(TaskId task, const Box& box);
    /// Tells where a task with its own `draw` now draws, in its canvas's coordinates.
    Status set_bounds(TaskId task, Rect bounds);

    /// The task as a sprite; null if it has ended or is none.
    [[nodiscard]] const Sprite* sprite(TaskId task) const;
    /// Starts a sprite on a clip, from its first frame. With `Play::once`, the task retires when the clip ends.
    /// Unset, `play` is the clip's own, but a clip that plays once is held.
    Status set_clip(TaskId sprite, const Clip& clip, std::optional<Play> play = {});
    /// As `set_clip`, but the clip that is already showing just goes on. One from
    /// `Clip::then` starts again once its first part is over.
    Status switch_clip(TaskId sprite, const Clip& clip, ClipPhase phase = ClipPhase::start);
    /// How fast it plays this clip and later ones, from -127 to 127, to the nearest 1/256. Below 0 it plays backwards:
    /// a clip then starts at its end.
    Status set_clip_speed(TaskId sprite, double speed);
    /// Jumps to `elapsed` after the clip's start.
    Status seek(TaskId sprite, Duration elapsed);
    /// Replaces the whole look, and leaves the clip running. Refuses an unknown shadow layer.
    Status set_look(TaskId sprite, const Look& look);
    /// Sets only `Look::heading`, which is cheaper.
    Status set_heading(TaskId sprite, Angle heading);
    /// As `move_many`, `set_heading`, `switch_clip` and `set_tint` for each sprite. It skips those that have ended.
    /// Refuses all for a wrong count, a number that is not finite, or an index past `clips`. If a task that is no
    /// sprite gets a heading or a clip, it returns `wrong_type` after posing the rest.
    Status pose_many(std::span<const TaskId> sprites, const Poses& poses);

    /// The task that shows on top at a pixel, where its picture has an alpha of at least `min_alpha` after tinting and
    /// fading. Shadows, team masks, outlines, silhouettes and tasks that have ended are not picked, and nothing is
    /// under an opaque shade of fog. Cost: the tasks near that pixel; about one draw if it hits a large cycle of boxes.
    [[nodiscard]] TaskId pick(const View& view, Pixel at, std::uint8_t min_alpha = 1) const;
    /// All tasks that have such a pixel in an area, covered or not: each once, nearest first. A negative side runs
    /// left or up, as a dragged selection may.
    [[nodiscard]] std::vector<TaskId> pick_all(const View& view, IntRect area, std::uint8_t min_alpha = 1) const;

    /// Which of two tasks is drawn over the other, and why. Cost: one draw of the part of the scene around them.
    [[nodiscard]] Explanation explain(TaskId a, TaskId b) const;
    /// The work of the last update and the last draw.
    [[nodiscard]] SceneStats stats() const;

private:
    friend class TaskOwner<Scene, Placement, Self>;
    template <class T>
    static const detail::TaskType& type_of() {
        return detail::type_in_scene<T, Scene>;
    }

    Status draw_overlay_erased(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) const;
    detail::AddedTask add_erased(const detail::TaskType& type, detail::Constructor constructor,
                                 const Placement& placement);

    friend class detail::Composer;
    std::unique_ptr<detail::Composer> composer_;
};

inline Self::Self(Scene& scene, TaskId id) : TaskRef(scene, id) {}
inline Scene& Self::scene() const {
    return static_cast<Scene&>(tasks());
}
inline Vec3 Self::position() const {
    return scene().position(*this).value_or(Vec3{});
}

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
