target_sources(tierline PRIVATE
    arcs.cpp canvas_shapes.cpp contour.cpp coverage.cpp masks.cpp ring.cpp shape_atlas.cpp shape_pages.cpp sheets.cpp
    stroker.cpp)
