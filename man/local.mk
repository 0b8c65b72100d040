dist_man_MANS =
dist_man_MANS += man/tetrisctl.1
dist_man_MANS += man/tetris.1
