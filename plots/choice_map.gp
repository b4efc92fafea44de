# ---- A grid of cells, each with the colour and the number of the series that it belongs to ----
eval CELL_AXES
if (!TEXT) {
    set for [i = 1:SERIES] object rectangle from screen across(key_x(i)), up(key_y(i) - 0.6 * FONT) \
        to screen across(key_x(i) + SAMPLE - 4), up(key_y(i) + 0.6 * FONT) fillcolor rgb ink(i) fillstyle solid 0.55 noborder
    set for [i = 1:SERIES] label sprintf('%d', i) at screen across(key_x(i) + SAMPLE / 2 - 2), up(key_y(i)) center front
}
SHADES = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2:(0.5):(0.5) with boxxyerror \
    fillcolor rgb ink(i) fillstyle solid 0.55 border rgb "white"'
NUMBERS = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2:(sprintf("%d", i)) with labels title sprintf("%d: ", i) . legend(i)'
eval 'plot ' . (TEXT ? '' : SHADES . ', ') . NUMBERS
