// Any calls of the C API, also from its callbacks, with handles that are live, null, stale or of another kind.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

#include <tierline/tierline.h>

#include "input.hpp"
#include "targets.hpp"

namespace fuzz {
namespace {

class CCaller {
public:
    explicit CCaller(std::string_view bytes) : input_(bytes) {}

    void play() {
        make_a_scene();
        while (input_.more() && calls_left_ > 0) some_call();
        calls_left_ = 0;
        while (!objects_.empty()) {
            const auto chosen = objects_.begin() + input_.between(0, static_cast<int>(objects_.size()) - 1);
            chosen->destroy(chosen->id);
            objects_.erase(chosen);
        }
        check(callbacks_held_ == 0);
    }

private:
    struct Object {
        std::string_view kind;
        std::uint32_t id;
        void (*destroy)(std::uint32_t id);
    };

    void make_a_scene() {
        tl_assets assets;
        tl_scene scene;
        tl_sheet sheet;
        tl_clip clip;
        const std::vector<tl_color> pixels(64, tl_rgb(0xFF));
        tl_assets_create(nullptr, &assets);
        tl_scene_create(assets, nullptr, &scene);
        tl_scene_add_layer(scene, "a", TL_SORT_BY_Y, nullptr);
        tl_assets_pack_sheet(assets, {8, 8}, pixels.data(), pixels.size(), nullptr, &sheet);
        tl_sheet_frame(sheet, "0", &clip);
        keep("tl_assets", assets.id, [](std::uint32_t id) { tl_assets_destroy({id}); });
        keep("tl_scene", scene.id, [](std::uint32_t id) { tl_scene_destroy({id}); });
        keep("tl_sheet", sheet.id, [](std::uint32_t id) { tl_sheet_destroy({id}); });
        keep("tl_clip", clip.id, [](std::uint32_t id) { tl_clip_destroy({id}); });
    }

    void some_call() {
        if (--calls_left_ < 0) return;
        const tl_code code = call(input_.between(0, call_count - 1));
        check(code == TL_OK || (code != TL_EXCEPTION && *tl_error_message() != '\0'));
    }

    void keep(std::string_view kind, std::uint32_t id, void (*destroy)(std::uint32_t)) {
        if (id != 0) objects_.push_back({kind, id, destroy});
    }
    void keep(tl_task task) { names_.push_back(task.value); }
    void keep(tl_script script) { names_.push_back(script.value); }
    static void keep(tl_layer /*layer*/) {}

    int some_choice(int count) { return input_.one_in(32) ? input_.between(-1, count) : input_.between(0, count - 1); }
    std::uint32_t some_object(std::string_view kind) {
        if (kind == "tl_canvas" || kind == "tl_file") return lent_;
        const bool is_any = input_.one_in(32);
        int skipped = input_.between(0, 3);
        std::uint32_t id = 0;
        for (const Object& object : objects_) {
            if ((is_any || object.kind == kind) && skipped-- >= 0) id = object.id;
        }
        return id;
    }
    std::uint64_t some_name() {
        const auto back = static_cast<std::size_t>(input_.between(1, 8));
        return back <= names_.size() ? names_[names_.size() - back] : 0;
    }

    template <class Number>
        requires std::is_integral_v<Number>
    void fill(Number& value) {
        value = static_cast<Number>(std::is_same_v<Number, bool> ? input_.between(0, 1) : input_.between(0, 35) - 3);
        if (std::is_same_v<Number, std::uint8_t>) value = static_cast<Number>(input_.between(0, 255));
    }
    void fill(float& value) { value = input_.number(); }
    void fill(double& value) { value = input_.one_in(16) ? HUGE_VAL : std::clamp(input_.number(0.01F), -2.F, 2.F); }
    void fill(tl_task& task) { task.value = some_name(); }
    void fill(tl_script& script) { script.value = some_name(); }
    void fill(tl_layer& layer) {
        layer.value = input_.one_in(32) ? 256 : static_cast<std::uint32_t>(input_.between(0, 3));
    }
    void fill(const char*& text) {
        static constexpr std::array<const char*, 10> texts{"0",
                                                           "a",
                                                           "b",
                                                           "",
                                                           "Wall",
                                                           "\xFF",
                                                           TIERLINE_TEST_DATA "/images/tiles.png",
                                                           TIERLINE_TEST_DATA "/tiled/terrains.tmx",
                                                           TIERLINE_TEST_DATA "/effects/v1_defaults.effect.json",
                                                           nullptr};
        text = texts[static_cast<std::size_t>(input_.between(0, texts.size() - 1))];
    }
    /// With sizes and strides of up to 32 either way, all pixels lie inside.
    void fill(void*& pixels) { pixels = input_.one_in(8) ? nullptr : &pixels_[pixels_.size() / 2]; }
    template <class Item>
    void fill(const Item*& items, std::size_t& count) {
        count = static_cast<std::size_t>(input_.between(0, 4));
        const auto all = std::make_shared<std::vector<Item>>(count);
        for (Item& item : *all) fill(item);
        items = input_.one_in(32) ? nullptr : all->data();
        arguments_.push_back(all);
    }
    template <class Value>
    void fill(Value*& pointer) {
        if (input_.one_in(4)) return;
        const auto value = std::make_shared<std::remove_const_t<Value>>();
        fill(*value);
        pointer = value.get();
        arguments_.push_back(value);
    }
    template <class Callback>
        requires requires { Callback::release; }
    void fill(Callback& callback) {
        using Call = decltype(Callback::call);
        ++callbacks_held_;
        callback.user = this;
        callback.release = [](void* user) { check(--static_cast<CCaller*>(user)->callbacks_held_ >= 0); };
        if (input_.one_in(8)) return;
        callback.call = [](void* user, auto... arguments) {
            auto& self = *static_cast<CCaller*>(user);
            (self.note_lent(arguments), ...);
            for (int count = self.input_.between(0, 3); count > 0; --count) self.some_call();
            return std::invoke_result_t<Call, void*, decltype(arguments)...>();
        };
    }
    template <class Argument>
    void note_lent(Argument argument) {
        if constexpr (requires { argument.id; }) lent_ = argument.id;
    }

#include "c_calls.inc"

    Input input_;
    int calls_left_ = 200, callbacks_held_ = 0;
    std::uint32_t lent_ = 0;
    std::vector<Object> objects_;
    std::vector<std::uint64_t> names_;
    std::vector<std::shared_ptr<void>> arguments_;
    std::array<char, 4096> pixels_{};
};

}  // namespace

void c_calls(std::string_view input) {
    CCaller{input}.play();
}

}  // namespace fuzz
