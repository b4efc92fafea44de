# ---- Lines, each in the band of its intervals ----
if (!TEXT) {
    eval KEY_LABELS
    set for [s = 1:SERIES] arrow from screen across(key_x(s)), up(key_y(s)) rto screen across(SAMPLE - 4), 0 \
        nohead linecolor rgb ink(s) linewidth 1.3 dashtype dash(s)
    set for [s = 1:SERIES] label '' at screen across(key_x(s) + SAMPLE / 2 - 2), up(key_y(s)) \
        point linecolor rgb ink(s) pointtype marker(s) pointsize marker_size(s)
}

# Of lines that coincide, the lower ones are wider, and the markers stand side by side.
thickness(i) = 1.3 + 1.3 * smaller(slots(i) - 1 - slot(i), 3)
offset(i) = (slot(i) - (slots(i) - 1) / 2.0) * smaller(0.6 * FONT, 2.0 * FONT / slots(i)) / PANEL_WIDTH
beside(x, i) = X_LOG ? x * (X_TO / X_FROM) ** offset(i) : x + (X_TO - X_FROM) * offset(i)
# On a long line, the markers are spaced out and staggered.
spacing(i) = larger(1, int(length(i) * 1.1 * FONT / PANEL_WIDTH * (length(i) > 30 ? 2 : 1) + 0.2))
start(i) = (i - FIRST) % spacing(i)
# gnuplot spills a band over the axes unless it is cut to them first.
inside(y) = smaller(larger(y, Y_FROM * 1.001), Y_TO * 0.999)

BANDS = EACH . 'using ($1 < X_FROM || $1 > X_TO ? NaN : $1):(inside($3)):(inside($4)) with filledcurves \
    fillcolor rgb ink(series(i)) fillstyle transparent solid 0.15 noborder notitle'
CURVES = EACH . 'using 1:2 with lines linecolor rgb ink(series(i)) linewidth thickness(i) dashtype dash(series(i)) title legend(series(i))'
POINTS = EACH . 'every spacing(i)::start(i) using (beside($1, i)):2 with points linecolor rgb ink(series(i)) \
    pointtype marker(series(i)) pointsize marker_size(series(i)) title legend(series(i))'
LETTERS = EACH . 'using 1:2 with linespoints title legend(series(i))'
PLOT = (TEXT ? LETTERS : BANDS . ', ' . CURVES . ', ' . POINTS) . (NOISY_max > 0 ? rings('(beside($1, i))') : '')
