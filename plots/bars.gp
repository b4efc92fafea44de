# ---- Bars, side by side at each named place ----
eval NAMED_X
Y_TOP = smaller(HIGH_max, 1.5 * UP_max) * 1.02; WIDE = 40
eval SCALE_Y
if (!TEXT) { set grid noxtics }

# From dark to light, so that they differ in grey too.
SHADES = '#1B1B3A #14568F #1E8F86 #E69F00 #F3E37C #FFFFFF'
shade(i) = word(SHADES, SERIES < 3 ? 2 * i : int(1.5 + (i - 1) * 5.0 / (SERIES - 1)))
if (!TEXT) {
    set for [i = 1:SERIES] object rectangle from screen across(key_x(i)), up(key_y(i) - 0.45 * FONT) \
        to screen across(key_x(i) + SAMPLE - 4), up(key_y(i) + 0.45 * FONT) fillcolor rgb shade(i) fillstyle solid border rgb 'black'
}

BAR = 0.8 / SERIES
beside(x, i) = (X_SCALE eq 'named' ? x : 1) - 0.4 + BAR * (i - 0.5)
BOXES = 'for [i = 1:SERIES] $DATA index i - 1 using (beside($1, i)):2:(BAR * 0.9) with boxes \
    fillcolor rgb shade(i) fillstyle solid border rgb "black"'
WHISKERS = 'for [i = 1:SERIES] $DATA index i - 1 using (beside($1, i)):3:(0):($4 - $3) with vectors nohead \
    linecolor rgb "#C03000" linewidth 1.5'
LETTERS = 'for [i = 1:SERIES] $DATA index i - 1 using (beside($1, i)):2 with points title legend(i)'
eval 'plot ' . (TEXT ? LETTERS : BOXES . ', ' . WHISKERS) . (NOISY_max > 0 ? rings('(beside($1, i))') : '')
