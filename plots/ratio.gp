# ---- A ratio by size, on logarithmic axes, with a line at 1. Bands join the two intervals. ----
ALL_min_y = ALL_min_y < 1 ? ALL_min_y : 1
ALL_max_y = larger(ALL_max_y, 1)
eval BINARY_X
eval LOG_Y
set format y '%g×'
set arrow from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb '#505050' back
eval PLOT_SERIES
