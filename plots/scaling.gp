# ---- Throughput by thread count, from zero, so that ideal scaling is a straight line ----
set xrange [0:ALL_max_x * 1.05]
set xtics ceil(ALL_max_x / 16.0)
set yrange [0:*]
set format y '%.1s %c'
eval PLOT_SERIES
