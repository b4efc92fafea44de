# ---- Bars, side by side at each named place. Each has its series' marker at its foot. ----
# What a dash is to a line, the depth of colour is to a bar.
depth(s) = real(word('0.85 0.45 0.12 0.65 0.28 0', dash(s)))
if (!TEXT) {
    eval KEY_LABELS
    set grid noxtics
    do for [s = 1:SERIES] {
        if (style(s) == 0) {
            set arrow from screen across(key_x(s)), up(key_y(s)) rto screen across(SAMPLE - 4), 0 nohead linecolor rgb ink(s) linewidth 1.3 dashtype dash(s)
        } else {
            set object rectangle from screen across(key_x(s)), up(key_y(s) - 0.5 * FONT) to screen across(key_x(s) + SAMPLE - 4), up(key_y(s) + 0.5 * FONT) \
                fillcolor rgb ink(s) fillstyle solid depth(s) border rgb 'black' linewidth 0.6
            set label '' at screen across(key_x(s) + SAMPLE / 2 - 2), up(key_y(s)) front \
                point linecolor rgb (depth(s) > 0.6 ? 'white' : 'black') pointtype marker(s) pointsize marker_size(s)
        }
    }
}

is_bar(i) = style(series(i)) != 0
bar(i) = smaller(0.8 / slots(i), 0.3)
beside(x, i) = is_bar(i) ? (|$XTICKS| > 1 ? x : 1) + bar(i) * (slot(i) - (slots(i) - 1) / 2.0) : -1
FOOT = Y_LOG ? Y_FROM * (Y_TO / Y_FROM) ** (0.6 * FONT / PANEL_HEIGHT) : Y_TO * 0.6 * FONT / PANEL_HEIGHT

BOXES = EACH . 'using (beside($1, i)):2:(bar(i) * 0.9) with boxes linewidth 0.6 \
    fillcolor rgb ink(series(i)) fillstyle solid depth(series(i)) border rgb "black" title legend(series(i))'
POINTS = EACH . 'using (beside($1, i)):(FOOT):($2 > FOOT && depth(series(i)) > 0.6 ? 0xFFFFFF : 0) with points \
    linecolor rgb variable pointtype marker(series(i)) pointsize marker_size(series(i)) notitle'
WHISKERS = EACH . 'using (beside($1, i)):3:(0):($4 - $3) with vectors nohead linecolor rgb "black" linewidth 1.3 notitle'
# A line of reference runs across all the places.
RULES = EACH . 'using (is_bar(i) ? -2 : X_FROM):2:(is_bar(i) ? 0 : X_TO - X_FROM):(0) \
    with vectors nohead linecolor rgb ink(series(i)) linewidth 1.3 dashtype dash(series(i)) notitle'
LETTERS = EACH . 'using (beside($1, i)):2 with points title legend(series(i))'
PLOT = (TEXT ? LETTERS : BOXES . ', ' . POINTS . ', ' . WHISKERS . ', ' . RULES) . (NOISY_max > 0 ? rings('(beside($1, i))') : '')
