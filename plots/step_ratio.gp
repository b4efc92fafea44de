# ---- A ratio by whole steps of x, with a line at 1 ----
eval WHOLE_X
eval RATIO_Y
eval PLOT_SERIES
