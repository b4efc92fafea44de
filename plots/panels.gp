# ---- Each panel in turn. The page's texts and the legend are drawn with the first. ----
if (!TEXT) { set multiplot }
do for [p = 1:|$PANELS|] {
    ROW = int(word($PANELS[p], 1)); COLUMN = int(word($PANELS[p], 2))
    FIRST = int(word($PANELS[p], 3)); LAST = int(word($PANELS[p], 4))
    LABELS_X = TEXT || word($PANELS[p], 5) eq '1'; LABELS_Y = TEXT || word($PANELS[p], 6) eq '1'
    set xtics (); set for [t = 1:|$XTICKS|] xtics add ((LABELS_X ? $XTICKS[t][2:*] : '') real(word(X_AT, t)))
    set ytics (); set for [t = 1:|$YTICKS|] ytics add ((LABELS_Y ? $YTICKS[t][2:*] : '') real(word(Y_AT, t)))
    if (TEXT) {
        set title TITLE . $PANEL_NAMES[p][2:*] . ' - ' . Y_TITLE
    } else {
        set margins at screen across(left_of(COLUMN)), at screen across(left_of(COLUMN) + PANEL_WIDTH), \
            at screen up(top_of(ROW) - PANEL_HEIGHT), at screen up(top_of(ROW))
        if (IS_RATIO) { set arrow from graph 0, first 1 to graph 1, first 1 nohead linewidth 0.7 linecolor rgb '#505050' }
        if (SHADED_TO > X_FROM && SHADED_FROM < X_TO && SHADED_TO > 0 && !HAS_BARS) {
            set object rectangle from first larger(SHADED_FROM, X_FROM), graph 0 to first smaller(SHADED_TO, X_TO), graph 1 \
                behind fillcolor rgb '#F4EFDC' fillstyle solid noborder
        }
    }
    eval 'plot ' . PLOT
    unset label; unset arrow; unset object; unset colorbox
}
if (!TEXT) { unset multiplot }
