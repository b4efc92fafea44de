# ---- Lines, each in the band of its intervals ----
SPAN = ACROSS_max - ACROSS_min
binary(p) = sprintf('%d%s%s%s', 2 ** (p % 10), X_SCALE eq 'bytes' ? ' ' : '', \
    p < 10 ? '' : 'KMGTPE'[p / 10:p / 10] . 'i', X_SCALE eq 'bytes' ? 'B' : '')
MOST_TICKS = int((WIDTH - LEFT) / (LETTER * (X_SCALE eq 'bytes' ? 9 : 7)))
if (X_SCALE eq 'whole') {
    set xrange [ACROSS_min - 0.2 - SPAN / 50:ACROSS_max + 0.2 + SPAN / 50]
    set xtics round_step(larger(1, SPAN / (1.5 * MOST_TICKS)))
} else {
    FIRST = floor(log(ACROSS_min) / log(2) + 1e-9); LAST = ceil(log(ACROSS_max) / log(2) - 1e-9)
    set logscale x 2; set xtics (); unset mxtics
    set for [p = FIRST:LAST:(LAST - FIRST) / MOST_TICKS + 1] xtics add (binary(p) 2.0 ** p)
    set xrange [2.0 ** FIRST / 1.15:2.0 ** LAST * 1.15]
}

Y_TOP = UP_max * 1.05; WIDE = 10
eval SCALE_Y

# A line of reference has no markers. On a long line, they are spaced out and staggered.
mark(i) = look(i) == 0 && SPAN > 0 ? -1 : marker(i)
gap(i) = ACROSS_records / SERIES > 60 ? int(ACROSS_records / SERIES / 20 * (1 + i / 7.0)) : 1
if (!TEXT) {
    set for [i = 1:SERIES] arrow from screen across(key_x(i)), up(key_y(i)) rto screen across(SAMPLE - 4), 0 \
        nohead linecolor rgb ink(i) linewidth 1.5 dashtype stroke(i)
    set for [i = 1:SERIES] label '' at screen across(key_x(i) + SAMPLE / 2 - 2), up(key_y(i)) \
        point linecolor rgb ink(i) pointtype mark(i) pointsize 0.75
}

# gnuplot spills a band over the axes unless it is cut to them first.
inside(y) = smaller(larger(y, Y_BOTTOM * 1.001), Y_TOP * 0.999)
BANDS = 'for [i = 1:SERIES] $DATA index i - 1 using 1:(inside($3)):(inside($4)) with filledcurves \
    fillcolor rgb ink(i) fillstyle transparent solid 0.15 noborder'
CURVES = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2 with linespoints linecolor rgb ink(i) \
    linewidth 1.5 dashtype stroke(i) pointtype mark(i) pointsize 0.75 pointinterval gap(i)'
LETTERS = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2 with linespoints title legend(i)'
eval 'plot ' . (TEXT ? LETTERS : BANDS . ', ' . CURVES) . (NOISY_max > 0 ? rings('1') : '')
