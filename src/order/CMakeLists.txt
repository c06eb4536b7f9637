target_sources(tierline PRIVATE
    box_cutter.cpp box_order.cpp box_orderer.cpp box_sweep.cpp box_tree.cpp box_walk.cpp growing_order.cpp component_solver.cpp
    sorter.cpp)
