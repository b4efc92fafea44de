# ---- A ratio by size, with a line at 1. Bands join the two times' intervals. ----
eval BINARY_X
eval RATIO_Y
eval PLOT_SERIES
