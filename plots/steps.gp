# ---- A logarithmic y by whole steps of x. Bands are the medians' 95% intervals. ----
eval WHOLE_X
eval LOG_Y
set format y '%.0s %c'
# Over many steps, markers are spaced out and staggered.
gap(i) = SPAN > 60 ? int(SPAN / 20 * (1 + i / 7.0)) : 1
eval PLOT_SERIES
