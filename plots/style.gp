# ---- The page, the colours and the texts that all figures share. Lengths are in points. ----
set encoding utf8
larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
TEXT = FORMAT eq 'text'
LINE = 1.3 * FONT
LETTER = 0.58 * FONT
SERIES = |$LOOKS|
stats $DATA using 5 name 'NOISY' nooutput

# After Okabe and Ito's colours and Paul Tol's, with the palest darkened for print. Each has a marker, so that they differ in grey too.
COLOURS = '#0072B2 #D55E00 #009E73 #BF5F99 #CC8800 #3D9FD9 #882255 #858526 #000000 #332288 #8C510A #AA4499 #661100'
MARKERS = '7 4 9 12 2 11 1 8 13 10 5 3'
# For series that are not algorithms.
OTHER_COLOURS = '#332288 #EE7733 #117733 #CC3311 #33BBEE #AA3377 #777711 #000000'
OTHER_MARKERS = '5 8 13 2 7 10 1'
cycle(list, n) = word(list, (n - 1) % words(list) + 1)
legend(s) = $LEGEND[s][2:*]
style(s) = int(word($LOOKS[s], 1))
dash(s) = int(word($LOOKS[s], 2)) + 1
ink(s) = style(s) == 0 ? '#707070' : style(s) > 0 ? cycle(COLOURS, style(s)) : cycle(OTHER_COLOURS, -style(s))
marker(s) = style(s) == 0 ? -1 : int(style(s) > 0 ? cycle(MARKERS, style(s)) : cycle(OTHER_MARKERS, -style(s)))
MARKER_SIZE = FONT / (FORMAT eq 'svg' ? 13.5 : 11.0)
marker_size(s) = MARKER_SIZE * (marker(s) >= 8 && FORMAT ne 'svg' ? 1.25 : 1)  # cairo draws triangles and diamonds smaller

# Line i of $DATA.
series(i) = int(word($LINES[i], 1))
length(i) = int(word($LINES[i], 2))
slot(i) = int(word($LINES[i], 3))
slots(i) = int(word($LINES[i], 4))

LONGEST = 1; WIDEST_X = 0; WIDEST_Y = 0
do for [s = 1:SERIES] { LONGEST = larger(LONGEST, strlen(legend(s))) }
do for [t = 1:|$XTICKS|] { WIDEST_X = larger(WIDEST_X, strlen($XTICKS[t]) - 1) }
do for [t = 1:|$YTICKS|] { WIDEST_Y = larger(WIDEST_Y, strlen($YTICKS[t]) - 1) }

# The legend stands under the panels, and each form draws its samples at (key_x(s), key_y(s)).
SAMPLE = 3.4 * FONT
KEY_ROWS = int(ceil(1.0 * SERIES / larger(1, int((WIDTH - 8) / (SAMPLE + LETTER * (LONGEST + 1))))))
KEY_COLUMNS = int(ceil(1.0 * SERIES / KEY_ROWS))
KEY_FONT = smaller(FONT, (WIDTH - SAMPLE - 8) / (0.56 * LONGEST))
KEY_TOP = LINE * (|$FOOT| + KEY_ROWS + 0.6)
key_x(s) = 4 + (s - 1) / KEY_ROWS * smaller((WIDTH - 8.0) / KEY_COLUMNS, SAMPLE + LETTER * (LONGEST + 4))
key_y(s) = KEY_TOP - LINE * ((s - 1) % KEY_ROWS + 0.5)

LEFT = LINE * |$YLABEL| + LETTER * (WIDEST_Y + 2.2)
GAP = 1.3 * FONT
PANEL_WIDTH = (WIDTH - LEFT - 3.2 * LETTER + GAP) / COLUMNS - GAP
ROW_GAP = LINE * (HEADING_LINES + 0.7)
# Names along x are slanted where they would touch.
SLANTED = HAS_BARS && LETTER * (WIDEST_X + 0.5) * |$XTICKS| > PANEL_WIDTH
SLANT = SLANTED ? 0.6 * LETTER * WIDEST_X : 0
if (SLANTED) { LEFT = larger(LEFT, 0.72 * LETTER * (strlen($XTICKS[1]) - 1) - PANEL_WIDTH / (2 * |$XTICKS|)) }
PANEL_WIDTH = (WIDTH - LEFT - 3.2 * LETTER + GAP) / COLUMNS - GAP
BOTTOM = KEY_TOP + 2.9 * LINE + SLANT
TOP = BOTTOM + ROWS * (PANEL_HEIGHT + ROW_GAP) - ROW_GAP
HEIGHT = ceil(TOP + LINE * (FIRST_HEADING_LINES + 1.1 * |$HEAD| + (|$HEAD| > 0 ? 0.9 : 0.6)))
left_of(column) = LEFT + column * (PANEL_WIDTH + GAP)
top_of(row) = TOP - row * (PANEL_HEIGHT + ROW_GAP)
across(x) = 1.0 * x / WIDTH
up(y) = 1.0 * y / HEIGHT

SCALE = FORMAT eq 'svg' ? 4 / 3.0 : 1
typeface(size) = sprintf('sans,%.1f', size * SCALE)
if (FORMAT eq 'svg') { set terminal svg size WIDTH * SCALE, HEIGHT * SCALE font typeface(FONT) background 'white' noenhanced }
if (FORMAT eq 'png') { set terminal pngcairo size 4 * WIDTH, 4 * HEIGHT font typeface(FONT) fontscale 3 linewidth 3 dashlength 2 pointscale 3 noenhanced }
if (FORMAT eq 'pdf') { set terminal pdfcairo size WIDTH / 72.0, HEIGHT / 72.0 font typeface(FONT) fontscale 0.75 linewidth 1.5 dashlength 2 pointscale 0.75 noenhanced }
if (TEXT) { set terminal dumb size 78 + LONGEST, 28 noenhanced }
set output IMAGE

set dashtype 1 solid
set dashtype 2 (8, 4)
set dashtype 3 (2, 4)
set dashtype 4 (8, 4, 2, 4)
set dashtype 5 (16, 5)
set dashtype 6 (8, 3, 2, 3, 2, 3)
set border 3 linecolor rgb '#505050'
set tics nomirror out scale 0.4 textcolor rgb 'black'
set xtics offset 0, (FORMAT eq 'svg' ? 0.5 : TEXT ? 0 : 0.3)
set ytics offset (TEXT ? 0 : 0.5), 0
if (SLANTED && !TEXT) { set xtics right rotate by 40 }
if (X_LOG) { set logscale x }
if (Y_LOG) { set logscale y }
unset mxtics; unset mytics
set xrange [X_FROM:X_TO]
set yrange [Y_FROM:Y_TO]

if (TEXT) {
    TITLE = ''; Y_TITLE = ''
    do for [i = 1:|$HEAD|] { TITLE = TITLE . $HEAD[i][2:*] . ' ' }
    do for [i = 1:|$YLABEL|] { Y_TITLE = Y_TITLE . $YLABEL[i][2:*] . ' ' }
    set xlabel $XLABEL[1][2:*]
    set key outside right top vertical maxcols 1 Left reverse
} else {
    unset key
    set grid linetype 1 linewidth 0.6 linecolor rgb '#E4E4E4'
    set label $XLABEL[1][2:*] at screen across((LEFT + left_of(COLUMNS) - GAP) / 2), up(KEY_TOP + 0.9 * LINE) center
    set for [i = 1:|$YLABEL|] label $YLABEL[i][2:*] at screen across(LINE * (i - 0.4)), up((BOTTOM + TOP) / 2) center rotate by 90
    set for [i = 1:|$HEAD|] label $HEAD[i][2:*] at screen across(4), 1 - up(1.1 * LINE * (i - 0.3)) font typeface(FONT + 1)
    set for [i = 1:|$FOOT|] label $FOOT[i][2:*] at screen across(4), up(LINE * (|$FOOT| - i + 0.6)) textcolor rgb '#505050'
    do for [i = 1:|$HEADINGS|] {
        AT = $HEADINGS_AT[i]; Y = up(top_of(word(AT, 1)) + LINE * (word(AT, 3) + 0.6))
        if (word(AT, 4) eq '1') {
            set label $HEADINGS[i][2:*] at screen across(LEFT), Y
        } else {
            set label $HEADINGS[i][2:*] at screen across(left_of(word(AT, 2)) + PANEL_WIDTH / 2), Y center
        }
    }
}

# The forms use these. PLOT, which each of them sets, draws the lines from FIRST to LAST.
EACH = 'for [i = FIRST:LAST] $DATA index i - 1 '
KEY_LABELS = 'set for [s = 1:SERIES] label legend(s) at screen across(key_x(s) + SAMPLE), up(key_y(s)) font typeface(KEY_FONT)'
rings(x) = ', ' . EACH . 'using ' . x . ':($5 > 0 ? $2 : NaN) with points pointtype ' \
    . (TEXT ? '"?"' : '6 pointsize 1.8 * MARKER_SIZE linewidth 0.5 linecolor rgb "#606060"') . ' notitle'
