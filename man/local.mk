dist_man_MANS =
dist_man_MANS += man/tetrisctl.1
