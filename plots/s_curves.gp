# ---- Each series' slowdowns in ascending order. The lower and flatter, the safer the choice. ----
set xrange [0:ALL_max_x + 1]
set xtics ceil(ALL_max_x / 100.0) * (ALL_max_x > 20 ? 10 : 1)
ALL_min_y = 1.4 # so that the axis starts just under 1
ALL_max_y = larger(ALL_max_y, 1.5)
eval LOG_Y
set format y '%g×'
eval PLOT_SERIES
