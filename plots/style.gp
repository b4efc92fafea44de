# ---- The style that all figures share ----
set encoding utf8
SERIES = |$LOOKS|
wording(line) = $TEXT[line][2:*]
legend(i) = wording(4 + i)
look(i) = int(word($LOOKS[i], 1))
stroke(i) = int(word($LOOKS[i], 2)) % 8 + 1

# The page grows with the legend, which stands to the right of the data.
LONGEST = 0
do for [i = 1:SERIES] { LONGEST = strlen(legend(i)) > LONGEST ? strlen(legend(i)) : LONGEST }
larger(a, b) = a > b ? a : b
WIDTH = larger(760 + 7.5 * LONGEST, 9 * larger(strlen(wording(1)), strlen(wording(2))) + 120)
HEIGHT = larger(520, 130 + 19 * SERIES)
if (FORMAT eq 'svg') { set terminal svg size WIDTH, HEIGHT font 'sans,13' background 'white' noenhanced }
if (FORMAT eq 'png') { set terminal pngcairo size 2 * WIDTH, 2 * HEIGHT font 'sans,10' fontscale 2 linewidth 2 dashlength 2.5 pointscale 2 noenhanced }
if (FORMAT eq 'pdf') { set terminal pdfcairo size WIDTH / 96.0, HEIGHT / 96.0 font 'sans,13' noenhanced }
if (FORMAT eq 'text') { set terminal dumb size 78 + LONGEST, larger(28, 8 + SERIES) noenhanced }
set output IMAGE

# Okabe and Ito's colours, then some of Paul Tol's. Markers differ too, so that grey print works.
COLOURS = '#0072B2 #D55E00 #009E73 #CC79A7 #E69F00 #56B4E9 #882255 #999933 #000000 #332288 #44AA99 #AA4499 #661100'
ink(i) = look(i) == 0 ? '#909090' : word(COLOURS, (look(i) - 1) % words(COLOURS) + 1)
MARKERS = '7 5 9 13 11 15 6 4 8 12 10 14 3'
marker(i) = look(i) == 0 ? 1 : int(word(MARKERS, (look(i) - 1) % words(MARKERS) + 1))
set dashtype 1 solid
set dashtype 2 (8, 4)
set dashtype 3 (2, 4)
set dashtype 4 (8, 4, 2, 4)
set dashtype 5 (16, 5)
set dashtype 6 (8, 4, 2, 4, 2, 4)
set dashtype 7 (2, 9)
set dashtype 8 (16, 4, 4, 4)

set title wording(1) . "\n" . wording(2)
set xlabel wording(3)
set ylabel wording(4)
set key outside right top vertical maxcols 1 Left reverse samplen 4 spacing 1.15
set border 3 linecolor rgb '#505050'
set tics nomirror out
if (FORMAT ne 'text') { set grid linetype 1 linecolor rgb '#E4E4E4' }

# One column at a time: with two, gnuplot also fits a line, and warns if there are only two points.
stats $DATA using 1 name 'ACROSS' nooutput
stats $DATA using 2 name 'UP' nooutput
ALL_min_x = ACROSS_min; ALL_max_x = ACROSS_max; ALL_min_y = UP_min; ALL_max_y = UP_max

# Ticks at powers of two, at most eight of them, named as sizes are typed.
BINARY_X = 'set logscale x 2; set xtics (); unset mxtics; \
    FIRST = floor(log(ALL_min_x) / log(2) + 1e-9); LAST = ceil(log(ALL_max_x) / log(2) - 1e-9); \
    set for [p = FIRST:LAST:(LAST - FIRST) / 8 + 1] xtics add (binary(p) 2.0 ** p); \
    set xrange [2.0 ** FIRST / 1.2:2.0 ** LAST * 1.2]'
binary(p) = sprintf('%d%s%s%s', 2 ** (p % 10), X_IS_BYTES ? ' ' : '', \
    p < 10 ? '' : 'KMGTP'[p / 10:p / 10] . 'i', X_IS_BYTES ? 'B' : '')

# Ticks at 1, 2 and 5 times the powers of ten, or at the powers alone over a wide range.
LOG_Y = 'set logscale y 10; set yrange [ALL_min_y / 1.6:ALL_max_y * 1.6]; set ytics (); unset mytics; \
    set for [p = floor(log10(ALL_min_y)) - 1:ceil(log10(ALL_max_y))] \
        for [m in ALL_max_y / ALL_min_y > 3000 ? "1" : "1 2 5"] ytics add (m * 10.0 ** p)'

RATIO_Y = 'ALL_min_y = ALL_min_y < 1 ? ALL_min_y : 1; ALL_max_y = larger(ALL_max_y, 1); ' . LOG_Y . '; \
    set format y "%g×"; set arrow from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb "#505050" back'

SPAN = ALL_max_x - ALL_min_x
WHOLE_X = 'set xrange [ALL_min_x - 0.5 - SPAN / 50:ALL_max_x + 0.5 + SPAN / 50]; \
    if (SPAN < 12) { set xtics 1 }'

# Places from 1, with the names that the data gives them.
NAMED_X = 'set xrange [0.5:|$XTICKS| + 0.5]; set xtics (); set for [i = 1:|$XTICKS|] xtics add ($XTICKS[i][2:*] i)'
CELL_AXES = NAMED_X . '; set yrange [0.5:|$YTICKS| + 0.5]; set ytics (); unset grid; \
    set for [i = 1:|$YTICKS|] ytics add ($YTICKS[i][2:*] i)'

# gnuplot spills a band over the axes unless it is cut to them first.
inside(y) = y < ALL_min_y / 1.59 ? ALL_min_y / 1.59 : y > ALL_max_y * 1.59 ? ALL_max_y * 1.59 : y
BANDS = 'for [i = 1:SERIES] $DATA index i - 1 using 1:(inside($3)):(inside($4)) with filledcurves \
    fillcolor rgb ink(i) fillstyle transparent solid 0.15 noborder notitle'
# A lone point has no dash to tell it by.
girth(i) = SPAN > 0 ? 0.7 : 0.4 + 0.35 * stroke(i)
gap(i) = 1
CURVES = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2 with linespoints linecolor rgb ink(i) \
    linewidth 1.6 dashtype stroke(i) pointtype marker(i) pointsize girth(i) \
    pointinterval gap(i) title legend(i)'
LETTERS = 'for [i = 1:SERIES] $DATA index i - 1 using 1:2 with linespoints title legend(i)'
rings(x) = |$NOISY| == 0 ? '' : ', $NOISY using ' . x . ':2 with points pointtype ' \
    . (FORMAT eq 'text' ? '"?"' : '6 pointsize 1.8 linewidth 0.8 linecolor rgb "#505050"') . ' title "noisy"'
PLOT_SERIES = 'plot ' . (FORMAT eq 'text' ? LETTERS : BANDS . ', ' . CURVES) . rings('1')
