# ---- Bars from zero, side by side at each named place. Whiskers are the 95% intervals. ----
eval NAMED_X
set yrange [0:*]
set format y '%.1s %c'
set grid noxtics
BAR = 0.8 / SERIES
beside(x, i) = x - 0.4 + BAR * (i - 0.5)
BARS = 'for [i = 1:SERIES] $DATA index i - 1 using (beside($1, i)):2:(BAR * 0.9) with boxes \
    linecolor rgb ink(i) fillstyle solid 0.7 title legend(i)'
WHISKERS = 'for [i = 1:SERIES] $DATA index i - 1 using (beside($1, i)):2:3:4 with yerrorbars \
    linecolor rgb "#303030" pointtype marker(i) pointsize 0.7 notitle'
eval 'plot ' . (FORMAT eq 'text' ? LETTERS : BARS . ', ' . WHISKERS) . rings(FORMAT eq 'text' ? '1' : '(beside($1, $3))')
