# ---- A grid of cells: the third column is the shade, and the fourth is written in the cell ----
eval CELL_AXES
unset key
set palette defined (0 '#FFFFFF', 1 '#4A9BD1')
set cbrange [0:100]
set cblabel 'scenarios won (%)'
if (!TEXT) { set rmargin at screen 1 - across(LINE + 10 * LETTER) }
NUMBERS = '$DATA using 1:2:(sprintf($4 < 9.95 ? "%.1f" : "%.0f", $4)) with labels'
SHADES = '$DATA using 1:2:(0.5):(0.5):3 with boxxyerror fillcolor palette fillstyle solid border rgb "#C0C0C0"'
eval 'plot ' . (TEXT ? '' : SHADES . ', ') . NUMBERS
