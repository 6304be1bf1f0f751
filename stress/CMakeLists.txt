add_library(cgrig-stress STATIC climb.c guide.c loss.c search.c trials.c turn_times.c)
target_link_libraries(cgrig-stress PUBLIC cgrig-judge)
