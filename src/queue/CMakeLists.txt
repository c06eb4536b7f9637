target_sources(tierline PRIVATE
    clocks.cpp draw_order.cpp pool.cpp queue_store.cpp scheduler.cpp script.cpp slots.cpp store_check.cpp task_store.cpp tasks.cpp
    update_list.cpp)
