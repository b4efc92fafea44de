# ---- A grid of cells, each with the colour, marker and initial of the series that it belongs to ----
eval CELL_AXES
initial(i) = legend(i)[strstrt(legend(i), '-') + 1:strstrt(legend(i), '-') + 1]
SHADES = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2:(0.5):(0.5) with boxxyerror \
    fillcolor rgb ink(i) fillstyle solid 0.55 border rgb "white" title initial(i) . ": " . legend(i)'
INITIALS = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2:(initial(i)) with labels notitle'
eval 'plot ' . (FORMAT eq 'text' ? '' : SHADES . ', ') . INITIALS
