# ---- A grid of cells, each with a ratio in its third column. The nearer to 1, the darker the cell. ----
unset key; unset grid
PALEST = 4.0
set palette defined (0 '#3C8FC9', 0.1 '#8FBFE0', 0.35 '#D3E5F3', 1 '#FFFFFF')
set cbrange [0:log(PALEST)]
if (!TEXT) {
    BAR_X = LETTER * (LONGEST + 5)
    set colorbox horizontal user origin screen across(BAR_X), up(key_y(1) - 0.4 * FONT) size screen across(10 * FONT), up(0.8 * FONT)
    unset cbtics
    set label legend(1) at screen across(4), up(key_y(1))
    set label '1×' at screen across(BAR_X - LETTER / 2), up(key_y(1)) right
    set label sprintf('%g× or more', PALEST) at screen across(BAR_X + 10 * FONT + LETTER / 2), up(key_y(1))
}
number(v) = v < 9.95 ? sprintf('%.1f', v) : v < 999.5 ? sprintf('%.0f', v) : sprintf('%.0fk', v / 1000)
FITS = PANEL_WIDTH / (X_TO - X_FROM) > 3.2 * LETTER && PANEL_HEIGHT / (Y_TO - Y_FROM) > FONT
NUMBERS = EACH . 'using 1:2:(number($3)) with labels'
SHADES = EACH . 'using 1:2:(0.5):(0.5):(log($3)) with boxxyerror linewidth 0.5 fillcolor palette fillstyle solid border rgb "#C0C0C0"'
PLOT = TEXT ? NUMBERS : FITS ? SHADES . ', ' . NUMBERS : SHADES
