# ---- The page, the text and the legend that all figures share. Lengths are in points. ----
set encoding utf8
larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
SERIES = |$LOOKS|
TEXT = FORMAT eq 'text'
LINE = 1.3 * FONT
LETTER = 0.58 * FONT
legend(i) = $LEGEND[i][2:*]

# One column at a time: with two, gnuplot also fits a line, and warns if there are only two points.
stats $DATA using 1 name 'ACROSS' nooutput
stats $DATA using 2 name 'UP' nooutput
stats $DATA using 4 name 'HIGH' nooutput

LONGEST = 0
do for [i = 1:SERIES] { LONGEST = larger(LONGEST, strlen(legend(i))) }
SAMPLE = 3.4 * FONT
COLUMNS = larger(1, smaller(SERIES, int(WIDTH / (SAMPLE + LETTER * (LONGEST + 2)))))
ROWS = int(ceil(1.0 * SERIES / COLUMNS))
KEY_FONT = smaller(FONT, (WIDTH - SAMPLE - 8) / (0.56 * larger(LONGEST, 1)))

# Names along x are slanted where they would touch.
WIDEST = 0; NAMES = 0
if (exists('$XTICKS')) { NAMES = |$XTICKS|; do for [i = 1:NAMES] { WIDEST = larger(WIDEST, strlen($XTICKS[i]) - 1) } }
LEFT = LINE + LETTER * (exists('$YTICKS') ? 10 : 8)
SLANTED = LETTER * (WIDEST + 1) * NAMES > WIDTH - LEFT
KEY_TOP = LINE * (|$FOOT| + ROWS + 0.4)
BOTTOM = KEY_TOP + LINE * 3 + (SLANTED ? 0.55 * LETTER * WIDEST : 0)
TOP = BOTTOM + smaller(0.52 * WIDTH, 210)
HEIGHT = ceil(TOP + LINE * (|$HEAD| + 0.8))
across(x) = 1.0 * x / WIDTH
up(y) = 1.0 * y / HEIGHT

SCALE = FORMAT eq 'svg' ? 4 / 3.0 : 1
typeface(size) = sprintf('sans,%.1f', size * SCALE)
if (FORMAT eq 'svg') { set terminal svg size WIDTH * SCALE, HEIGHT * SCALE font typeface(FONT) background 'white' noenhanced }
if (FORMAT eq 'png') { set terminal pngcairo size 4 * WIDTH, 4 * HEIGHT font typeface(FONT) fontscale 3 linewidth 3 dashlength 2 pointscale 3 noenhanced }
if (FORMAT eq 'pdf') { set terminal pdfcairo size WIDTH / 72.0, HEIGHT / 72.0 font typeface(FONT) fontscale 0.75 linewidth 0.75 pointscale 0.75 noenhanced }
if (TEXT) { set terminal dumb size 78 + LONGEST, 28 noenhanced }
set output IMAGE

# Okabe and Ito's colours, then some of Paul Tol's. Markers tell them apart in grey.
COLOURS = '#0072B2 #D55E00 #009E73 #CC79A7 #E69F00 #56B4E9 #882255 #999933 #000000 #332288 #44AA99 #AA4499 #661100'
look(i) = int(word($LOOKS[i], 1))
ink(i) = look(i) == 0 ? '#808080' : word(COLOURS, (look(i) - 1) % words(COLOURS) + 1)
stroke(i) = int(word($LOOKS[i], 2)) % 4 + 1
marker(i) = int(word('7 4 9 12 2 11', (i - 1) % 6 + 1))
set dashtype 1 solid
set dashtype 2 (8, 4)
set dashtype 3 (2, 4)
set dashtype 4 (8, 4, 2, 4)

set border 3 linecolor rgb '#505050'
set tics nomirror out scale 0.5 textcolor rgb 'black'
if (FORMAT eq 'svg') { set xtics offset 0, 0.4 }  # this terminal sets them lower, onto the label
set xlabel $AXES[1][2:*]
set ylabel $AXES[2][2:*]

# The legend stands under the data. A figure adds each series' sample at (key_x(i), key_y(i)).
key_x(i) = 4 + (i - 1) / ROWS * (WIDTH - 8.0) / COLUMNS
key_y(i) = KEY_TOP - LINE * ((i - 1) % ROWS + 0.5)
if (TEXT) {
    TITLE = ''
    do for [i = 1:|$HEAD|] { TITLE = TITLE . $HEAD[i][2:*] . ' ' }
    set title TITLE
    set key outside right top vertical maxcols 1 Left reverse
} else {
    unset key; unset xlabel; unset ylabel
    set grid linetype 1 linewidth 0.7 linecolor rgb '#E0E0E0'
    set margins at screen across(LEFT), at screen 1 - across(3 * LETTER), at screen up(BOTTOM), at screen up(TOP)
    set label $AXES[1][2:*] at graph 0.5, screen up(KEY_TOP + 0.8 * LINE) center
    set label $AXES[2][2:*] at screen across(0.6 * LINE), graph 0.5 center rotate by 90
    set for [i = 1:|$HEAD|] label $HEAD[i][2:*] at screen across(4), 1 - up(LINE * (i - 0.3))
    set for [i = 1:|$FOOT|] label $FOOT[i][2:*] at screen across(4), up(LINE * (|$FOOT| - i + 0.6)) textcolor rgb '#505050'
    set for [i = 1:SERIES] label legend(i) at screen across(key_x(i) + SAMPLE), up(key_y(i)) font typeface(KEY_FONT)
}

# Ticks are round: 1, 2 or 5 times a power of ten, with a prefix or as a ratio.
decade(v) = 10.0 ** floor(log10(v) + 1e-9)
round_step(v) = decade(v) * (v / decade(v) > 5 ? 10 : v / decade(v) > 2 ? 5 : v / decade(v) > 1 ? 2 : 1)
thousands(v) = v == 0 ? 0 : int(larger(-3, smaller(4, floor(log10(v) / 3 + 1e-9))))
prefix(p) = p == 0 ? '' : ' ' . word('n µ m - k M G T', p + 4)
y_text(v) = Y_UNIT ne '' ? sprintf('%g', v) . Y_UNIT : sprintf('%g', v / 1000.0 ** thousands(v)) . prefix(thousands(v))
LINEAR_Y = 'STEP = round_step(Y_TOP / 6.0); Y_TOP = STEP * ceil(Y_TOP / STEP); Y_BOTTOM = 0; set yrange [0:Y_TOP]; \
    set ytics (); set for [i = 0:int(Y_TOP / STEP + 0.5)] ytics add (y_text(i * STEP) i * STEP)'
LOG_Y = 'Y_TOP = Y_TOP * 1.3; Y_BOTTOM = Y_BOTTOM / 1.5; set logscale y 10; set yrange [Y_BOTTOM:Y_TOP]; set ytics (); unset mytics; \
    set for [p = floor(log10(Y_BOTTOM)):ceil(log10(Y_TOP))] for [m in Y_TOP / Y_BOTTOM > 500 ? "1" : "1 2 5"] \
        ytics add (y_text(m * 10.0 ** p) m * 10.0 ** p)'
LINE_AT_ONE = 'set arrow from graph 0, first 1 to graph 1, first 1 nohead linecolor rgb "#505050"'

# The y axis starts at zero, or is logarithmic if the values span a factor of WIDE. A ratio's has a line at 1.
RATIO = Y_UNIT ne ''
SCALE_Y = 'Y_TOP = larger(Y_TOP, 1.05 * RATIO); Y_BOTTOM = RATIO ? smaller(UP_min, 1) : UP_min; \
    eval (Y_TOP / Y_BOTTOM < WIDE ? LINEAR_Y : LOG_Y) . (RATIO && !TEXT ? "; " . LINE_AT_ONE : "")'

# Places from 1, with the names that the data gives them.
NAMED_X = 'set xrange [0.5:|$XTICKS| + 0.5]; set xtics (); set for [i = 1:|$XTICKS|] xtics add ($XTICKS[i][2:*] i); \
    if (SLANTED && !TEXT) { set xtics right rotate by 40 }'
CELL_AXES = NAMED_X . '; set yrange [0.5:|$YTICKS| + 0.5]; set ytics (); unset grid; \
    set for [i = 1:|$YTICKS|] ytics add ($YTICKS[i][2:*] i)'

rings(x) = ', for [i = 1:SERIES] $DATA index i - 1 using ' . x . ':($5 > 0 ? $2 : NaN) with points pointtype ' \
    . (TEXT ? '"?"' : '6 pointsize 1.4 linewidth 0.7 linecolor rgb "#505050"') . ' notitle'
stats $DATA using 5 name 'NOISY' nooutput
