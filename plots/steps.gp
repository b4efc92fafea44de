# ---- A logarithmic y by whole steps of x. Bands are the medians' 95% intervals. ----
eval WHOLE_X
eval LOG_Y
set format y '%.0s %c'
eval PLOT_SERIES
