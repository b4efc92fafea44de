# ---- Throughput by size, on logarithmic axes. Bands are the medians' 95% intervals. ----
eval BINARY_X
eval LOG_Y
set format y '%.0s %c'
eval PLOT_SERIES
