# ---- A grid of cells, each with the colour and the marker of the series that it belongs to ----
unset grid
if (!TEXT) {
    eval KEY_LABELS
    set for [s = 1:SERIES] object rectangle from screen across(key_x(s)), up(key_y(s) - 0.55 * FONT) \
        to screen across(key_x(s) + SAMPLE - 4), up(key_y(s) + 0.55 * FONT) fillcolor rgb ink(s) fillstyle solid 0.4 noborder
    set for [s = 1:SERIES] label '' at screen across(key_x(s) + SAMPLE / 2 - 2), up(key_y(s)) front \
        point linecolor rgb 'black' pointtype marker(s) pointsize 1.3 * marker_size(s)
}
SHADES = EACH . 'using 1:2:(0.5):(0.5) with boxxyerror fillcolor rgb ink(series(i)) fillstyle solid 0.4 border rgb "white" notitle'
POINTS = EACH . 'using 1:2 with points linecolor rgb "black" pointtype marker(series(i)) \
    pointsize (PANEL_WIDTH / (X_TO - X_FROM) > 1.5 * FONT ? 1.3 : 0.9) * marker_size(series(i)) title legend(series(i))'
NUMBERS = EACH . 'using 1:2:(sprintf("%d", series(i))) with labels title sprintf("%d: ", series(i)) . legend(series(i))'
PLOT = TEXT ? NUMBERS : SHADES . ', ' . POINTS
