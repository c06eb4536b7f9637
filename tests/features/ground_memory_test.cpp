// Tiles and scars stay as each player last saw them.

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

struct GroundMemories : FogSet {
    GroundMemories() {
        tiles().set_block({0, 5, 10, 1}, std::vector(10, TileRef{1}));
        see(0, 100);
        see(0, 30);
    }
    [[nodiscard]] TileLayer& tiles() { return *scene.get(layer); }
    /// The middle of each cell of a row.
    [[nodiscard]] std::string row(int y = 55) const {
        const Bitmap shown = picture();
        std::string text;
        for (int x = 5; x < 100; x += 10) text += static_cast<char>(shown.at(x, y).r);
        return text;
    }

    TileSet kinds{{{}, {block('o')}, {block('x')}}};
    Handle<TileLayer> layer = scene.add(TileLayer{{.cell_size = {10, 10}}, kinds});
    Handle<ScarLayer> scars = scene.add(ScarLayer{});
};

TEST_F(GroundMemories, TilesThatChangeOutOfSightStayUntilTheyAreScouted) {
    for (const int x : {1, 5, 8}) tiles().set({x, 5}, {2});
    tiles().set({6, 5}, {});
    tiles().set({6, 2}, {2});
    EXPECT_EQ(row() + row(25), "oxoooooooo..........");
    EXPECT_EQ(tiles().at({6, 5}, fog), TileRef{1});
    EXPECT_EQ(tiles().remembered(fog).size(), 4U);

    // No draw sees the scout come and go.
    see(50, 70);
    see(0, 30);
    tiles().set({5, 5}, {1});
    EXPECT_EQ(row() + row(25), "oxooox.ooo......x...");
    view.fog = nullptr;
    EXPECT_EQ(row(), "oxoooo.oxo");
}

TEST_F(GroundMemories, EachPlayerHasTheirOwnAndOnlyWhatChangedUnseenIsKept) {
    Fog other = make_fog();
    other.reveal({}, 500);
    scene.update(10ms);
    tiles().set_block({0, 5, 10, 1}, std::vector(10, TileRef{2}));
    EXPECT_EQ(row(), "xxxooooooo");
    EXPECT_TRUE(tiles().remembered(other).empty());
    other.dim();
    view.fog = &other;
    EXPECT_EQ(row(), "xxxxxxxxxx");
}

TEST_F(GroundMemories, ALayerThatIsBeingBuiltOrIsNoPartOfTheWorldShowsAsItIs) {
    scene.end(layer);
    for (const bool remembered : {true, false}) {
        layer = scene.add(TileLayer{{.cell_size = {10, 10}}, kinds, {.remembered = remembered}});
        tiles().set({7, 5}, {1});
        EXPECT_EQ(row(), ".......o..");
        tiles().set({7, 5}, {2});
        EXPECT_EQ(row()[7], remembered ? 'o' : 'x');
        scene.end(layer);
    }
}

TEST_F(GroundMemories, ScarsThatAreMadeOrWipedOutOfSightStayUntilTheyAreScouted) {
    see(0, 100);
    add_scar(scene, scars, block('A'), {85, 30});
    see(0, 30);
    add_scar(scene, scars, block('B', {60, 10}), {40, 30});
    wipe_scars(scene, scars, Rect{80, 0, 20, 100});
    EXPECT_EQ(row(25), ".BB.....A.");
    see(50, 100);
    EXPECT_EQ(row(25), ".BB..BB...");
    wipe_scars(scene, scars);
    EXPECT_EQ(row(25), ".BB.......");
}

TEST_F(GroundMemories, CanBeReadOutAndPutBack) {
    add_scar(scene, scars, block('A'), {15, 30});
    see(90, 100);
    tiles().set({5, 5}, {2});
    add_scar(scene, scars, block('B', {50, 10}), {25, 30}, {.blend = Blend::multiply});
    wipe_scars(scene, scars);
    view.filter = Filter::linear;
    const Bitmap before = picture();
    const std::vector<RememberedTile> cells = tiles().remembered(fog);
    const std::vector<ScarPatch> patches = scene.get(scars)->remembered(fog);

    Fog loaded = make_fog();
    loaded.set_sights(fog.sights());
    view.fog = &loaded;
    EXPECT_FALSE(picture() == before);
    EXPECT_TRUE(tiles().set_remembered(loaded, cells));
    EXPECT_TRUE(scene.get(scars)->set_remembered(loaded, patches));
    EXPECT_TRUE(picture() == before);
    EXPECT_EQ(tiles().remembered(loaded), cells);

    EXPECT_EQ(TileLayer({}, kinds).set_remembered(loaded, cells), Code::invalid);
    EXPECT_EQ(tiles().set_remembered(loaded, {{RememberedTile{{max_cell_distance + 1, 0}}}}), Code::limit);
    EXPECT_EQ(scene.get(scars)->set_remembered(loaded, {{ScarPatch{.x = 3}}}), Code::invalid);
}

TEST_F(GroundMemories, ALayerThatAGameDrawsItselfRemembersTooAndMayOutliveItsScene) {
    TileLayer own{{.cell_size = {10, 10}}, kinds};
    {
        StageSet set;
        const Fog unseen = *Fog::make(set.assets, {.area = {0, 0, 100, 100}, .unseen = {}});
        set.view.fog = &unseen;
        set.scene.add(Painter{[&](Canvas& canvas) { own.draw(canvas); }});
        own.set({1, 1}, {1});
        EXPECT_EQ(set.letter_at(15, 15), 'o');
        own.set({1, 1}, {2});
        EXPECT_EQ(set.letter_at(15, 15), 'o');
    }
    EXPECT_TRUE(own.set({1, 1}, {}));
}

}  // namespace
}  // namespace tierline::test
